// Creates and propagates errors. A message reads "file: position: cause;
// remedy", and each layer prepends its context.
//
// Messages name no command-line flags. A remedy says "the option 'member'", and
// an executable replaces that with its flag.

#ifndef LIBTOCO_LOG_BASE_STATUS_H_
#define LIBTOCO_LOG_BASE_STATUS_H_

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace toco_log {

// The message of `status`, valid while `status` is.
std::string_view MessageOf(const absl::Status& status);

// `status` with "context: " before its message. OK stays OK.
absl::Status WithContext(std::string_view context, const absl::Status& status);

template <typename T>
absl::StatusOr<T> WithContext(std::string_view context,
                              absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return WithContext(context, result.status());
}

// Undoes WithContext, if `status` has that context.
absl::Status WithoutContext(std::string_view context,
                            const absl::Status& status);

// "context: " and the system's description of `error_number`.
absl::Status SystemError(std::string_view context, int error_number);

// A status with a message formatted at run time. Prefer the three errors
// below.
[[gnu::cold]] absl::Status FormatStatus(absl::StatusCode code,
                                        fmt::string_view format,
                                        fmt::format_args args);

// The text of a format string that was checked at compile time.
fmt::string_view FormatText(const auto& format) {
#if FMT_VERSION < 100000
  return format;
#else
  return format.get();
#endif
}

// The input, or the request, is not of the kind that is needed.
template <typename... Args>
absl::Status InvalidError(fmt::format_string<Args...> format, Args&&... args) {
  return FormatStatus(absl::StatusCode::kInvalidArgument, FormatText(format),
                      fmt::make_format_args(args...));
}

// The input is of the right kind, but truncated or damaged.
template <typename... Args>
absl::Status DamageError(fmt::format_string<Args...> format, Args&&... args) {
  return FormatStatus(absl::StatusCode::kDataLoss, FormatText(format),
                      fmt::make_format_args(args...));
}

// The input is past one of the limits in docs/limits.md.
template <typename... Args>
absl::Status LimitError(fmt::format_string<Args...> format, Args&&... args) {
  return FormatStatus(absl::StatusCode::kResourceExhausted, FormatText(format),
                      fmt::make_format_args(args...));
}

}  // namespace toco_log

// Returns the absl::Status `expression` from this function unless it is OK.
#define TOCO_RETURN_IF_ERROR(expression)       \
  do {                                         \
    absl::Status toco_status = (expression);   \
    if (!toco_status.ok()) return toco_status; \
  } while (false)

// Moves the value of the absl::StatusOr `expression` into `target`, which may
// be a declaration, or returns its error from this function.
#define TOCO_ASSIGN_OR_RETURN(target, expression)                     \
  TOCO_ASSIGN_OR_RETURN_AS(TOCO_JOIN(toco_result_, __LINE__), target, \
                           expression)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define TOCO_ASSIGN_OR_RETURN_AS(result, target, expression) \
  auto result = (expression);                                \
  if (!result.ok()) return std::move(result).status();       \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define TOCO_JOIN(left, right) TOCO_JOIN_EXPANDED(left, right)
#define TOCO_JOIN_EXPANDED(left, right) left##right

#endif  // LIBTOCO_LOG_BASE_STATUS_H_
