#include "libtoco_log/src/report/html/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "absl/strings/escaping.h"
#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/fast_json.h"
#include "libtoco_log/src/io/text/markup.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

constexpr std::string_view kStyle =
#include "libtoco_log/src/report/html/page.css.inc"
    ;
constexpr std::string_view kScript =
#include "libtoco_log/src/report/html/page.js.inc"
    ;

constexpr size_t kRowsPerPage = 25;
constexpr size_t kMaxBars = 16;

// AppendJsonString escapes "<", which could end the script element.
std::string RowsAsJson(const std::vector<Table::Row>& rows) {
  std::string json;
  AppendJsonList(rows, json, [&](const Table::Row& row) {
    AppendJsonList(row.cells, json, [&](const std::string& cell) {
      AppendJsonString(EscapeForTerminal(cell), json);
    });
  });
  return json;
}

std::string_view ClassOf(const Table::Column& column) {
  if (column.font == Table::Font::kCode) return R"( class="code")";
  if (column.font == Table::Font::kProse) return R"( class="prose")";
  return column.is_number ? R"( class="number")" : "";
}

std::string Element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, EscapeMarkup(text));
}

std::string WithInlineCode(std::string_view text) {
  std::string html;
  for (bool is_code = false; !text.empty(); is_code = !is_code) {
    const auto [part, rest] = SplitOnce(text, '`');
    html += is_code ? fmt::format("<code>{}</code>", EscapeMarkup(part))
                    : EscapeMarkup(part);
    text = rest;
  }
  return html;
}

std::string RenderDefinitions(const std::vector<HtmlPage::Figure>& figures) {
  std::string html;
  for (const auto& [label, value] : figures)
    html += "<div>" + Element("dt", label) + Element("dd", value) + "</div>\n";
  return html;
}

std::string RenderChart(HtmlPage::Chart& chart, int64_t scale) {
  using Bar = HtmlPage::Bar;
  std::vector<Bar>& bars = chart.bars;
  const size_t omitted = bars.size() - std::min(bars.size(), kMaxBars);
  std::ranges::stable_sort(bars, {}, [](const Bar& bar) {
    return std::pair(bar.kind == "built_in", -bar.value);
  });
  bars.resize(bars.size() - omitted);
  std::ranges::stable_sort(bars, std::ranges::greater(), &Bar::value);

  std::string html = "<figure>" + Element("figcaption", chart.title);
  for (const Bar& bar : bars) {
    html += fmt::format(
        R"(<div class="bar {0}"><span title="{1}">{1}</span>)"
        R"(<span><i style="width:{2:.1f}%"></i>{3}{4}</span></div>)"
        "\n",
        bar.kind, EscapeMarkup(bar.label),
        // The rest of the width is for the number.
        70 * static_cast<double>(bar.value) / static_cast<double>(scale),
        bar.value, bar.kind == "built_in" ? "" : fmt::format(" {}", bar.kind));
  }
  if (omitted > 0)
    html += Element("p", fmt::format("{} more are in the table.", omitted));
  return html + "</figure>\n";
}

}  // namespace

void HtmlPage::AddBanner(Tone tone, std::string_view title,
                         std::string_view text) {
  constexpr std::array kClasses = {"good", "notice", "bad"};
  body_ += fmt::format("<div class=\"banner {}\">{}{}</div>\n",
                       kClasses.at(static_cast<size_t>(tone)),
                       Element("strong", title), Element("p", text));
}

void HtmlPage::AddHeading(std::string_view text) {
  body_ += Element("h2", text);
}

void HtmlPage::AddSubheading(std::string_view text) {
  body_ += Element("h3", text);
}

void HtmlPage::AddParagraph(std::string_view text) {
  body_ += Element("p", text);
}

void HtmlPage::AddCode(std::string_view text) { body_ += Element("pre", text); }

void HtmlPage::AddFigures(std::string_view title,
                          const std::vector<Figure>& figures) {
  body_ += fmt::format("{}<dl>\n{}</dl>\n", Element("h3", title),
                       RenderDefinitions(figures));
}

void HtmlPage::AddFacts(std::string_view title,
                        const std::vector<Figure>& facts) {
  body_ += fmt::format("{}<dl class=\"facts\">\n{}</dl>\n",
                       Element("h3", title), RenderDefinitions(facts));
}

void HtmlPage::AddCaption(std::string_view text) {
  body_ += fmt::format("<p class=\"caption\">{}</p>\n", WithInlineCode(text));
}

void HtmlPage::AddAdvice(std::string_view subject, std::string_view text,
                         std::string_view code) {
  body_ += fmt::format("<div class=\"advice prose\">{}<p>{}</p>\n{}</div>\n",
                       Element("h3", subject), WithInlineCode(text),
                       code.empty() ? "" : Element("pre", code));
}

void HtmlPage::AddColumns(size_t count,
                          const std::function<void(size_t)>& fill) {
  body_ += "<div class=\"columns\">\n";
  for (size_t index = 0; index < count; ++index) {
    body_ += "<div>";
    fill(index);
    body_ += "</div>\n";
  }
  body_ += "</div>\n";
}

void HtmlPage::AddCharts(std::vector<Chart> charts) {
  int64_t scale = 1;
  for (const Chart& chart : charts) {
    for (const Bar& bar : chart.bars) scale = std::max(scale, bar.value);
  }
  body_ += "<div class=\"charts\">\n";
  for (Chart& chart : charts) body_ += RenderChart(chart, scale);
  body_ += "</div>\n";
}

void HtmlPage::AddTable(const Table& table) {
  const auto& [title, columns, rows, if_empty] = table;
  if (rows.empty()) {
    if (!if_empty.empty())
      body_ += Element("h3", title) + Element("p", if_empty);
    return;
  }
  // A table that fits on one page needs no search box and no footer.
  const bool is_long = rows.size() > kRowsPerPage;
  body_ += fmt::format(
      R"(<section class="table" data-page-size="{}"><header><h3>{}</h3>)",
      kRowsPerPage, EscapeMarkup(title));
  if (is_long)
    body_ += fmt::format(
        R"(<input type="search" placeholder="Search" aria-label="Search {}" hidden>)",
        EscapeMarkup(title));
  body_ += "</header>\n<div class=\"scroll\"><table><thead><tr>";
  for (const Table::Column& column : columns) {
    body_ += fmt::format("<th{}><button>{}</button></th>", ClassOf(column),
                         EscapeMarkup(column.title));
  }
  body_ += "</tr></thead><tbody>\n";
  // The first page is there too for viewers that run no script.
  const size_t shown = std::min(rows.size(), kRowsPerPage);
  for (size_t row = 0; row < shown; ++row) {
    body_ += "<tr>";
    for (size_t column = 0; column < columns.size(); ++column) {
      body_ += fmt::format("<td{}>{}</td>", ClassOf(columns[column]),
                           EscapeMarkup(rows[row].cells[column]));
    }
    body_ += "</tr>\n";
  }
  body_ += "</tbody></table></div>\n";
  if (is_long)
    body_ += fmt::format(
        "<footer><output>{} of {} rows</output><button "
        "hidden>Previous</button><button hidden>Next</button></footer>\n",
        shown, rows.size());
  body_ +=
      fmt::format("<script type=\"application/json\">{}</script></section>\n",
                  RowsAsJson(rows));
}

void HtmlPage::AddDrawing(std::string_view svg) {
  body_ += fmt::format("<div class=\"drawing\" tabindex=\"0\">{}</div>\n", svg);
}

std::string HtmlPage::Render() const {
  // The CSP hash blocks any injected script, even if escaping fails.
  const std::string script_hash = absl::Base64Escape(Sha256Digest(kScript));
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{0}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{1}</title>
<style>{2}</style>
</head>
<body>
<h1>{1}</h1>
{3}<script>{4}</script>
</body>
</html>
)",
      script_hash, EscapeMarkup(title_), kStyle, body_, kScript);
}

}  // namespace toco_log
