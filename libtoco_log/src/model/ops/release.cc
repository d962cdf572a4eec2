#include "libtoco_log/src/model/ops/release.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

// Removes the first part of `release`, and returns the number it starts with.
unsigned TakePart(std::string_view& release) {
  const unsigned number = TakeNumber<unsigned>(release).value_or(0);
  release = SplitOnce(release, '.').second;
  return number;
}

}  // namespace

bool IsEarlierRelease(std::string_view left, std::string_view right) {
  while (!left.empty() || !right.empty()) {
    const unsigned left_number = TakePart(left);
    const unsigned right_number = TakePart(right);
    if (left_number != right_number) return left_number < right_number;
  }
  return false;
}

bool ReleaseCovers(std::string_view limit, std::string_view release) {
  while (!limit.empty()) {
    const unsigned most = TakePart(limit);
    const unsigned number = TakePart(release);
    if (number != most) return number < most;
  }
  return true;
}

bool IsReleaseNumber(std::string_view text) {
  constexpr size_t kMaxDigits = 9;
  const std::vector<std::string_view> parts = Split(text, '.');
  return parts.size() <= 3 &&
         std::ssize(parts) == std::ranges::count(text, '.') + 1 &&
         std::ranges::all_of(parts, [](std::string_view part) {
           return part.size() <= kMaxDigits && HasOnly(part, "0123456789");
         });
}

}  // namespace toco_log
