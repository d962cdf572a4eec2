#ifndef LIBTOCO_LOG_SRC_TABLES_NUMBER_COLLECTOR_H_
#define LIBTOCO_LOG_SRC_TABLES_NUMBER_COLLECTOR_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/src/tables/written_number.h"
#include "libtoco_log/tables/number_options.h"

namespace toco_log {

// Turns the cells of one column, or the words of a list, into values with one
// decimal mark. From an ambiguous number such as "1.200" on, values are held
// back until another number shows the mark. If none does, the other columns and
// the separator decide, or the text is refused.
class NumberCollector {
 public:
  explicit NumberCollector(std::optional<DecimalMark> mark)
      : mark_(mark), is_mark_given_(mark.has_value()) {}

  // Adds a number, or counts a missing value. Errors start with `line`.
  absl::Status Add(std::string_view text, uint64_t line);
  absl::Status Add(const WrittenNumber& number, std::string_view text,
                   uint64_t line);

  // Evidence of the decimal mark: what separates cells, and other columns.
  void NoteSeparator(char separator) { separator_ = separator; }
  void NoteOtherCell(std::string_view text);
  // Takes a point for the decimal mark, unless a number has a comma.
  void TrustPoints() { trusts_points_ = true; }

  // Decides about what is held back. Call it at the end of the text.
  absl::Status Finish();

  // Appends the values that are ready to `numbers`, and forgets them.
  void MoveTo(std::vector<double>& numbers);

  // Absent while no number has needed one.
  std::optional<DecimalMark> mark() const { return mark_; }
  bool has_numbers() const { return has_numbers_; }
  std::vector<std::string> Warnings() const;

 private:
  // A number for messages.
  struct Example {
    std::string text;
    uint64_t line = 0;
  };

  absl::Status CheckUnit(const WrittenNumber& number, const Example& example);
  absl::Status SetMarkFrom(DecimalMark mark, const Example& example);
  std::optional<DecimalMark> GuessMark();
  void Release(DecimalMark mark);
  static absl::Status AmbiguityError(const Example& example);

  std::optional<DecimalMark> mark_;
  bool is_mark_given_;
  Example mark_example_;
  std::vector<double> ready_;
  std::vector<WrittenNumber> held_;
  // The first ambiguous numbers like "1.200", and like "1,200".
  std::optional<Example> with_point_;
  std::optional<Example> with_comma_;
  bool has_final_zero_ = false;  // Whether one of those numbers ends in 0.
  bool has_whole_numbers_ = false;
  bool is_guess_doubtful_ = false;
  bool trusts_points_ = false;
  char separator_ = '\0';
  std::array<bool, 2> mark_in_other_columns_ =
      {};  // Whether other columns have each DecimalMark.

  bool has_numbers_ = false;
  std::string_view unit_;
  Example unit_example_;
  std::optional<Example> in_parentheses_;
  uint64_t empty_cells_ = 0;
  uint64_t missing_values_ = 0;  // Empty cells count too.
  std::string missing_example_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TABLES_NUMBER_COLLECTOR_H_
