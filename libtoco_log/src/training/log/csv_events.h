// The steps in a table, as we write it or a spreadsheet has saved it.

#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_CSV_EVENTS_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_CSV_EVENTS_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/tables/number_table.h"
#include "libtoco_log/src/training/log/events.h"

namespace toco_log {

class CsvEvents {
 public:
  // Gets a line's number, and its event or its fault.
  using LineVisitor =
      std::function<absl::Status(uint64_t line, absl::StatusOr<Event> event)>;

  // The header is the first line with one of `names`, in any letter case, or
  // with "context", "observation" or "reward". `text` must outlive the result.
  static absl::StatusOr<CsvEvents> Open(std::string_view text,
                                        const std::vector<std::string>& names,
                                        std::optional<DecimalMark> decimal);

  absl::Status ForEach(const LineVisitor& visit);

  // About what was left out or guessed. Call it after ForEach.
  std::vector<std::string> Warnings() const;

 private:
  struct Column {
    std::string name;  // The name of its tensor.
    // Whether the heading has an index, as "mask[2]" does.
    bool is_element = false;
    // Whether the tensor has other columns too.
    bool has_siblings = false;
    bool has_value = false;

    bool Is(std::string_view ours) const { return name == ours && !is_element; }
  };

  explicit CsvEvents(NumberTable table) : table_(std::move(table)) {}

  absl::Status Survey(std::optional<DecimalMark> decimal);
  absl::Status AddCell(size_t index, const std::string& cell, Event& event);
  absl::StatusOr<Event> ToEvent(CsvCells cells);

  NumberTable table_;
  std::vector<Column> columns_;
  // Why the headings are of no use, if they are not.
  absl::Status heading_fault_;
  bool has_step_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_CSV_EVENTS_H_
