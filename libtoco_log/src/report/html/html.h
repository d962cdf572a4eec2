// This folder renders results as HTML pages.
//
// The parts of a page that is one file and loads nothing. Whatever is given as
// text is escaped here.

#ifndef LIBTOCO_LOG_SRC_REPORT_HTML_HTML_H_
#define LIBTOCO_LOG_SRC_REPORT_HTML_HTML_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/report/text/table.h"

namespace toco_log {

class HtmlPage {
 public:
  enum class Tone : uint8_t { kGood, kNotice, kBad };

  struct Figure {
    std::string label;
    std::string value;
  };

  struct Bar {
    std::string label;
    int64_t value = 0;
    // "built_in", "select" or "custom".
    std::string_view kind;
  };

  struct Chart {
    std::string title;
    std::vector<Bar> bars;
  };

  explicit HtmlPage(std::string title) : title_(std::move(title)) {}

  void AddBanner(Tone tone, std::string_view title, std::string_view text);
  void AddHeading(std::string_view text);
  void AddSubheading(std::string_view text);
  void AddParagraph(std::string_view text);
  void AddCode(std::string_view text);
  void AddFigures(std::string_view title, const std::vector<Figure>& figures);

  // A line for each fact, for values that are too long to be figures.
  void AddFacts(std::string_view title, const std::vector<Figure>& facts);

  // In these two, text in backticks is set as code. `code` may be empty.
  void AddCaption(std::string_view text);
  void AddAdvice(std::string_view subject, std::string_view text,
                 std::string_view code);

  // What `fill` adds for each index is a column. A narrow screen stacks them.
  void AddColumns(size_t count, const std::function<void(size_t)>& fill);

  // Side by side, on one scale. If there are too many bars, the shortest
  // built-ins are dropped.
  void AddCharts(std::vector<Chart> charts);

  // Sortable and searchable, and shown a page at a time, so it may be long.
  void AddTable(const Table& table);

  // `svg` is trusted markup.
  void AddDrawing(std::string_view svg);

  std::string Render() const;

 private:
  std::string title_;
  std::string body_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_HTML_HTML_H_
