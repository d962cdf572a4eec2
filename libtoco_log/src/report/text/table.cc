#include "libtoco_log/src/report/text/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/markup.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// `text` between the terminal codes for `style`.
std::string WithStyle(const std::string& text, Style style) {
  if (style == Style::kPlain || text.empty()) return text;
  return (style == Style::kHeading ? "\x1b[1m" : "\x1b[33m") + text + "\x1b[0m";
}

// The header row, if there is one, and the other rows, with escaped cells.
std::vector<Table::Row> EscapedRows(const Table& table,
                                    std::string (*escape)(std::string_view)) {
  std::vector<Table::Row> rows = {{.cells = {}, .style = Style::kHeading}};
  for (const Table::Column& column : table.columns)
    rows.front().cells.push_back(column.title);
  if (std::ranges::all_of(rows.front().cells, &std::string::empty))
    rows.clear();
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  for (Table::Row& row : rows) {
    for (std::string& cell : row.cells) cell = escape(cell);
  }
  return rows;
}

std::string AlignColumns(const Table& table, bool color) {
  // A longer cell misaligns only its own row.
  constexpr size_t kMaxAlignedWidth = 80;
  const std::vector<Table::Row> rows = EscapedRows(table, EscapeForTerminal);
  std::vector<size_t> widths(table.columns.size());
  for (const Table::Row& row : rows) {
    if (row.spans_columns) continue;
    for (size_t column = 0; column < widths.size(); ++column) {
      const size_t width = CountCharacters(row.cells[column]);
      if (width <= kMaxAlignedWidth)
        widths[column] = std::max(widths[column], width);
    }
  }

  std::string text;
  for (const Table::Row& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.cells.size(); ++column) {
      const std::string& cell = row.cells[column];
      const size_t width = std::min(widths[column], CountCharacters(cell));
      const std::string padding(widths[column] - width, ' ');
      const bool right = table.columns[column].is_number && !row.spans_columns;
      line += (right ? padding + cell : cell + padding) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += WithStyle(line, color ? row.style : Style::kPlain) + '\n';
  }
  return text;
}

}  // namespace

void Table::AddRow(std::vector<std::string> cells, Style style) {
  cells.resize(columns.size());
  rows.push_back({.cells = std::move(cells), .style = style});
}

void Table::AddLine(std::string text, Style style) {
  rows.push_back(
      {.cells = {std::move(text)}, .style = style, .spans_columns = true});
}

std::string RenderText(const Table& table, bool color) {
  const std::string title =
      WithStyle(table.title, color ? Style::kHeading : Style::kPlain);
  if (table.rows.empty())
    return table.if_empty.empty() ? "" : title + ": " + table.if_empty + "\n\n";
  const std::string body = AlignColumns(table, color);
  return title.empty() ? body : title + "\n" + body + "\n";
}

std::string RenderMarkdown(const Table& table, size_t max_bytes) {
  if (table.rows.empty() && table.if_empty.empty()) return "";
  std::string body;
  size_t cut = 0;
  for (const Table::Row& row : EscapedRows(table, EscapeMarkdown)) {
    if (row.spans_columns) continue;
    const bool is_header = body.empty();
    const std::string line = "| " + Join(row.cells, " | ") + " |\n";
    if (!is_header && body.size() + line.size() > max_bytes) {
      ++cut;
      continue;
    }
    body += line;
    if (!is_header) continue;
    for (const Table::Column& column : table.columns)
      body += column.is_number ? "|--:" : "|---";
    body += "|\n";
  }
  if (cut > 0)
    body += fmt::format("\nCut for size: {} more of {}.\n", FormatCount(cut),
                        Plural(table.rows.size(), "row"));
  if (table.rows.empty()) body = table.if_empty + "\n";
  return table.title.empty() ? body
                             : "### " + table.title + "\n\n" + body + "\n";
}

}  // namespace toco_log
