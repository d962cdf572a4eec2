#include "libtoco_log/src/tables/csv.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

bool LooksLikeFormula(std::string_view text) {
  text = TrimFront(text, " ");
  return !text.empty() && Contains("=+-@", text.front());
}

// The position of the quote that closes a cell, searching from `start` inside
// it, or npos. Two quotes inside a cell stand for one.
size_t FindClosingQuote(std::string_view text, size_t start) {
  size_t quote = text.find('"', start);
  while (quote != std::string_view::npos &&
         text.substr(quote).starts_with("\"\""))
    quote = text.find('"', quote + 2);
  return quote;
}

// Cuts off the first cell of `row`, up to its separator.
absl::StatusOr<std::string> TakeCsvCell(std::string_view& row, char separator) {
  row = TrimFront(row, separator == '\t' ? " " : " \t");
  std::string cell;
  if (TakePrefix("\"", row)) {
    const size_t end = FindClosingQuote(row, 0);
    if (end == std::string_view::npos)
      return InvalidError("a quote is not closed");
    cell =
        absl::StrReplaceAll(std::string(row.substr(0, end)), {{"\"\"", "\""}});
    row.remove_prefix(end + 1);
  }
  const std::string_view rest = row.substr(0, row.find(separator));
  // Two stray quotes would swallow the rows between them.
  if (Contains(cell, '\n') && !HasOnly(rest, " \t"))
    return InvalidError(
        "a quote is not closed in its line; inside quotes, write one as \"\"");
  cell += rest;
  row.remove_prefix(rest.size());
  absl::StripAsciiWhitespace(&cell);
  if (cell.starts_with('\'') && LooksLikeFormula(cell.substr(1)))
    cell.erase(0, 1);
  return cell;
}

}  // namespace

void AppendCsvRow(std::span<const std::string> cells, std::string& csv) {
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) csv += ',';
    std::string text = EscapeForTerminal(cell);
    if (LooksLikeFormula(text)) text.insert(0, "'");
    // Some locales split at a semicolon.
    csv += text.find_first_of(",;\"") == std::string::npos
               ? text
               : '"' + absl::StrReplaceAll(text, {{"\"", "\"\""}}) + '"';
  }
  csv += '\n';
}

size_t FindCsvRowEnd(std::string_view text, size_t start, bool& in_quotes,
                     std::string_view separators) {
  for (bool at_cell_start = true; start < text.size(); ++start) {
    if (in_quotes) {
      start = FindClosingQuote(text, start);
      if (start == std::string_view::npos) break;
      in_quotes = at_cell_start = false;
      continue;
    }
    const char byte = text[start];
    if (byte == '\n') return start;
    in_quotes = at_cell_start && byte == '"';
    at_cell_start = std::ranges::find(separators, byte) != separators.end() ||
                    (at_cell_start && (byte == ' ' || byte == '\t'));
  }
  return std::string_view::npos;
}

absl::StatusOr<CsvCells> SplitCsvRow(std::string_view row, char separator) {
  if (separator == ' ') row = TrimBlanks(row);
  CsvCells cells;
  do {
    TOCO_ASSIGN_OR_RETURN(cells.emplace_back(), TakeCsvCell(row, separator));
  } while (TakePrefix({&separator, 1}, row));
  return cells;
}

}  // namespace toco_log
