#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_OBSERVATION_NUMBERS_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_OBSERVATION_NUMBERS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace toco_log {

// Checks that the steps of one context count up by one, from any start. Rows
// that were sorted, pasted twice or filtered in a spreadsheet do not.
class ObservationNumbers {
 public:
  void Add(uint64_t number, size_t line) { steps_.push_back({number, line}); }

  // For a step without a number among steps that have one, such as a row of
  // totals.
  void AddUnnumbered(size_t line) {
    if (!first_unnumbered_line_) first_unnumbered_line_ = line;
  }

  // The number that should come next; 0 at first.
  uint64_t next() const {
    return steps_.empty() ? 0 : steps_.back().number + 1;
  }

  // One sentence with the first of each kind of fault, or "".
  std::string DescribeFaults() const;

 private:
  struct Step {
    uint64_t number;
    size_t line;
  };

  std::vector<Step> steps_;
  std::optional<size_t> first_unnumbered_line_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_OBSERVATION_NUMBERS_H_
