#ifndef LIBTOCO_LOG_SRC_TABLES_CSV_H_
#define LIBTOCO_LOG_SRC_TABLES_CSV_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace toco_log {

// Appends one line of text cells. Controls are spelled out, and a cell that a
// spreadsheet would take for a formula gets an apostrophe in front.
void AppendCsvRow(std::span<const std::string> cells, std::string& csv);

// The functions below are the CSV reader. They take tables as spreadsheets save
// them: with title lines, any usual separator, and line breaks in quoted cells.
// A quote opens only at the start of a cell. Elsewhere it is text, as in 5"
// disk.

using CsvCells = std::vector<std::string>;

inline constexpr std::string_view kCsvSeparators = "\t;,";

// The position of the first line end from `start` on that is outside quotes, or
// npos. `in_quotes` carries the state from one line of a text to the next.
size_t FindCsvRowEnd(std::string_view text, size_t start, bool& in_quotes,
                     std::string_view separators = kCsvSeparators);

// The cells of a row, without quotes, blanks around them, or the apostrophe
// that AppendCsvRow adds. A separator of ' ' is any run of blanks.
absl::StatusOr<CsvCells> SplitCsvRow(std::string_view row, char separator);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TABLES_CSV_H_
