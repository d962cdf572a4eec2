#ifndef LIBTOCO_LOG_SRC_CAPTURE_INPUT_USER_FORMS_H_
#define LIBTOCO_LOG_SRC_CAPTURE_INPUT_USER_FORMS_H_

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/log_lines/line_header.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace toco_log {

// The forms of header that a user gives as patterns with named groups.
class UserForms {
 public:
  enum Field : uint8_t {
    kLevel,
    kMessage,
    kTime,
    kFile,
    kLine,
    kThread,
    kLogger,
    kFieldCount,
  };

  // Fails for a pattern that is invalid, or whose groups name no Field.
  static absl::StatusOr<UserForms> Create(
      const std::vector<std::string>& patterns);

  // Reads a header with the first pattern that matches the start of `line`.
  std::optional<LineHeader> Parse(std::string_view line);

  // The first level that was matched but not understood. Its line is UNKNOWN.
  const std::string& unknown_level() const { return unknown_level_; }

 private:
  struct Form {
    std::shared_ptr<const re2::RE2> regex;
    // The number of each field's group, or 0.
    std::array<int, kFieldCount> groups = {};
  };

  std::optional<LineHeader> ParseAs(const Form& form, std::string_view line);

  std::vector<Form> forms_;
  std::string unknown_level_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_INPUT_USER_FORMS_H_
