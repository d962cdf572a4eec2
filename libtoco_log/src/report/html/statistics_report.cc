#include "libtoco_log/src/report/html/statistics_report.h"

#include <fmt/format.h>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/report/html/html.h"
#include "libtoco_log/src/report/html/trend.h"
#include "libtoco_log/src/report/text/statistics_view.h"

namespace toco_log {

std::string RenderStatisticsReport(const ConversionStatistics& statistics) {
  using Tone = HtmlPage::Tone;
  HtmlPage page("Conversion statistics");
  Tone tone = statistics.total.failed > 0 ? Tone::kNotice : Tone::kGood;
  if (statistics.unread > 0) tone = Tone::kBad;
  page.AddBanner(tone, DescribeOutcome(statistics.total),
                 DescribeFindings(statistics));

  if (const std::string trend = DrawTrend(statistics); !trend.empty()) {
    page.AddHeading("Trend by " + statistics.by);
    page.AddDrawing(trend);
    if (const ConversionGroup& last = statistics.groups.back();
        last.value.empty()) {
      page.AddParagraph(fmt::format("Not drawn: {} with no {}.",
                                    Plural(last.counts.logs, "conversion"),
                                    statistics.by));
    }
  }

  page.AddHeading("Counts");
  for (const Table& table : StatisticsTables(statistics)) page.AddTable(table);
  Table unread("Could not be read", {{"Cause"}});
  for (const std::string& cause : statistics.unread_causes)
    unread.AddRow({cause});
  page.AddTable(unread);
  return page.Render();
}

}  // namespace toco_log
