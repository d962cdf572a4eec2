#include "libtoco_log/src/training/log/observation_numbers.h"

#include <fmt/format.h>

#include <algorithm>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {

std::string ObservationNumbers::DescribeFaults() const {
  std::vector<std::string> faults;
  const auto early = std::ranges::is_sorted_until(steps_, {}, &Step::number);
  if (early != steps_.end())
    faults.push_back(fmt::format("out of order (line {})", early->line));
  std::vector<Step> sorted = steps_;
  std::ranges::stable_sort(sorted, {}, &Step::number);
  const auto twice = std::ranges::adjacent_find(sorted, {}, &Step::number);
  if (twice != sorted.end())
    faults.push_back(fmt::format("doubled (line {})", twice[1].line));
  const auto gap = std::ranges::adjacent_find(
      sorted, [](uint64_t one, uint64_t next) { return next > one + 1; },
      &Step::number);
  if (gap != sorted.end())
    faults.push_back(fmt::format("missing (number {})", gap->number + 1));
  if (first_unnumbered_line_)
    faults.push_back(
        fmt::format("without a number (line {})", *first_unnumbered_line_));
  if (faults.empty()) return "";
  return fmt::format("observations are {}; the steps stay in file order",
                     Join(faults, ", "));
}

}  // namespace toco_log
