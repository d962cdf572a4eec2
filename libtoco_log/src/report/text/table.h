// This folder renders results as text, Markdown and JSON.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_TABLE_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace toco_log {

enum class Style : uint8_t { kPlain, kHeading, kNotice };

// A table for people to read. It holds plain text, which each renderer escapes,
// so a name from an input cannot control the terminal or forge a row.
struct Table {
  // How HTML sets a cell. In prose, flags and text in backticks are code.
  enum class Font : uint8_t { kPlain, kCode, kProse };

  struct Column {
    std::string title = {};
    bool is_number = false;  // Aligns the column to the right.
    Font font = Font::kPlain;
  };
  struct Row {
    std::vector<std::string> cells;
    Style style = Style::kPlain;
    bool spans_columns = false;
  };

  static Column Code(std::string title) {
    return {std::move(title), false, Font::kCode};
  }
  static Column Prose(std::string title) {
    return {std::move(title), false, Font::kProse};
  }

  // Either the title, or the titles of all columns, may be empty.
  Table(std::string table_title, std::vector<Column> table_columns)
      : title(std::move(table_title)), columns(std::move(table_columns)) {}

  // Missing cells at the end of the row are empty.
  void AddRow(std::vector<std::string> cells, Style style = Style::kPlain);
  // Adds a line of text across all columns. Markdown leaves such lines out.
  void AddLine(std::string text, Style style = Style::kPlain);

  std::string title;
  std::vector<Column> columns;
  std::vector<Row> rows;
  // Shown in place of the rows if there are none. If this is empty too, the
  // table renders as nothing.
  std::string if_empty;
};

// A table that has a title is followed by a blank line.
std::string RenderText(const Table& table, bool color);

// Renders `table` as Markdown. Rows past about `max_bytes` are cut, and a line
// says so.
std::string RenderMarkdown(const Table& table, size_t max_bytes = SIZE_MAX);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_TABLE_H_
