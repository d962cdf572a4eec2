// A step as a row of text.

#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_EVENTS_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_EVENTS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

// One object serves all rows of a file. They mostly have the same names in the
// same order, and then none is copied or looked up again.
class Event {
 public:
  static constexpr size_t kNoColumn = SIZE_MAX;

  struct Tensor {
    std::string name;
    size_t column = kNoColumn;
    // The visitor may keep the place of `name` in its own lists here.
    std::optional<size_t> slot = {};
    size_t start = 0;
    size_t size = 0;
    // No value was written with a point or an exponent.
    bool all_whole = true;
    // All of its values, if one is an integer that a double would round.
    std::vector<ExactNumber> exact = {};
  };

  // Without `has_numbers`, "observation" is a feature, and not a step's number.
  explicit Event(bool has_numbers = true) : has_numbers_(has_numbers) {}

  // A reader calls StartRow, then for each tensor adds its values and ends it,
  // and then calls EndRow.
  void StartRow();
  void AddReal(double number, bool is_whole = false) {
    numbers_.push_back(number);
    all_whole_ &= is_whole;
  }
  // Adds `text` if it is one to nine digits after any minus, as most values
  // are, several times as fast as AddNumber does.
  bool AddFewDigits(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative ? 1 : 0);
    if (text.empty() || text.size() > 9) return false;
    int32_t number = 0;
    for (const char digit : text) {
      if (digit < '0' || digit > '9') return false;
      number = (number * 10) + (digit - '0');
    }
    numbers_.push_back(is_negative ? -number : number);
    return true;
  }
  // Takes "NaN", "Infinity" and "true" too.
  absl::Status AddNumber(std::string_view text);
  size_t CountAddedValues() const { return numbers_.size() - start_; }
  // `is_list` tells that it was written as an array, or in columns such as
  // "mask[0]". A table gives the tensor's first column, which is quicker to
  // compare than its name.
  void EndTensor(std::string_view name, bool is_list,
                 size_t column = kNoColumn);
  // Fails if a name came twice.
  absl::Status EndRow();

  // Empty if the event only names a context.
  std::span<Tensor> tensors() { return {tensors_.data(), count_}; }
  // Calls `visit` with a span of the tensor's values, which are doubles unless
  // it has exact ones.
  auto VisitValues(const Tensor& tensor, const auto& visit) const {
    if (!tensor.exact.empty()) return visit(std::span(tensor.exact));
    return visit(std::span(numbers_).subspan(tensor.start, tensor.size));
  }

  // If this is absent, the context stays as it was. It lasts for the row.
  std::optional<std::string_view> context;
  // A CSV cell for the context was empty.
  bool has_blank_context = false;
  // The step's number in its context.
  std::optional<uint64_t> observation;

 private:
  void AddInteger(ExactNumber number);

  bool has_numbers_;
  std::vector<Tensor> tensors_;
  size_t count_ = 0;  // Of `tensors_`, those of this row.
  bool has_new_names_ = false;
  std::vector<double> numbers_;
  // The index and the value of each large integer of the open tensor.
  std::vector<std::pair<size_t, ExactNumber>> large_;
  size_t start_ = 0;
  bool all_whole_ = true;
};

// Gets a line's number, and the event on it unless `status` has its fault.
using EventVisitor = std::function<absl::Status(
    uint64_t line, const absl::Status& status, Event& event)>;

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_EVENTS_H_
