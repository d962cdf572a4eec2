#include "libtoco_log/base/status.h"

#include <system_error>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {

std::string_view MessageOf(const absl::Status& status) {
  return {status.message().data(), status.message().size()};
}

absl::Status WithContext(std::string_view context, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), fmt::format("{}: {}", context, MessageOf(status))};
}

absl::Status WithoutContext(std::string_view context,
                            const absl::Status& status) {
  std::string_view message = MessageOf(status);
  TakePrefix(std::string(context) + ": ", message);
  return {status.code(), std::string(message)};
}

absl::Status SystemError(std::string_view context, int error_number) {
  return {absl::ErrnoToStatusCode(error_number),
          fmt::format("{}: {}", context,
                      std::generic_category().message(error_number))};
}

absl::Status FormatStatus(absl::StatusCode code, fmt::string_view format,
                          fmt::format_args args) {
  return {code, fmt::vformat(format, args)};
}

}  // namespace toco_log
