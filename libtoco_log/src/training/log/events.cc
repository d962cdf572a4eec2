#include "libtoco_log/src/training/log/events.h"

#include <cmath>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"

namespace toco_log {

void Event::StartRow() {
  context.reset();
  has_blank_context = false;
  observation.reset();
  numbers_.clear();
  large_.clear();
  count_ = start_ = 0;
  all_whole_ = true;
}

void Event::AddInteger(ExactNumber number) {
  if (std::abs(number) >= 0x1p53) large_.emplace_back(numbers_.size(), number);
  numbers_.push_back(static_cast<double>(number));
}

absl::Status Event::AddNumber(std::string_view text) {
  const std::string_view word = text.substr(text.starts_with('+') ? 1 : 0);
  if (const std::optional<int64_t> whole = ParseNumber<int64_t>(word)) {
    AddInteger(*whole);
  } else if (const std::optional<uint64_t> large =
                 ParseNumber<uint64_t>(word)) {
    AddInteger(*large);
  } else if (const std::optional<double> real = ParseReal(text)) {
    AddReal(*real);
  } else {
    const std::string lower = absl::AsciiStrToLower(std::string(word));
    if (lower != "true" && lower != "false")
      return InvalidError("'{}' is not a number", text);
    AddInteger(lower == "true" ? 1 : 0);
  }
  return absl::OkStatus();
}

void Event::EndTensor(std::string_view name, bool is_list, size_t column) {
  const size_t start = std::exchange(start_, numbers_.size());
  const bool all_whole = std::exchange(all_whole_, true);
  if (!observation && has_numbers_ && !is_list && start_ == start + 1 &&
      name == "observation") {
    // A spreadsheet may have written it as 3.0.
    const double number = numbers_.back();
    if (number >= 0 && number < 0x1p63 && number == std::floor(number)) {
      observation = large_.empty() ? static_cast<uint64_t>(number)
                                   : static_cast<uint64_t>(large_[0].second);
      large_.clear();
      return;
    }
  }
  if (count_ == tensors_.size() || tensors_[count_].column != column ||
      (column == kNoColumn && tensors_[count_].name != name)) {
    tensors_.resize(count_);
    tensors_.push_back({std::string(name), column});
    has_new_names_ = true;
  }
  Tensor& tensor = tensors_[count_++];
  tensor.start = start;
  tensor.size = start_ - start;
  tensor.all_whole = all_whole;
  tensor.exact.clear();
  if (large_.empty()) return;
  tensor.exact.assign(&numbers_[start], numbers_.data() + start_);
  for (const auto& [index, number] : std::exchange(large_, {}))
    tensor.exact[index - start] = number;
}

absl::Status Event::EndRow() {
  if (!has_new_names_) return absl::OkStatus();
  tensors_.resize(count_);
  std::set<std::string_view> names;
  if (observation) names.insert("observation");
  for (const Tensor& tensor : tensors_) {
    if (!names.insert(tensor.name).second)
      return InvalidError("the key \"{}\" comes twice", tensor.name);
  }
  has_new_names_ = false;
  return absl::OkStatus();
}

}  // namespace toco_log
