#include "libtoco_log/src/report/html/audit/audit_report.h"

#include "libtoco_log/src/report/html/html.h"

namespace toco_log {

std::string RenderAuditReport(std::span<const AuditRow> rows,
                              const StoreTotals& totals) {
  HtmlPage page("Model audit");
  if (totals.findings + totals.unreadable > 0) {
    page.AddBanner(HtmlPage::Tone::kBad, "Audit failed", totals.Sentence());
  } else {
    page.AddBanner(totals.not_checked > 0 ? HtmlPage::Tone::kNotice
                                          : HtmlPage::Tone::kGood,
                   "No findings", totals.Sentence());
  }
  page.AddTable(RulesTable(rows));
  page.AddTable(RuleTotalsTable(rows));
  for (const Table& table : FindingTables(rows)) page.AddTable(table);
  page.AddHeading("The store as a whole");
  page.AddTable(ModelTable(rows, /*has_exact_sizes=*/false));
  for (const Table& table : StoreTables(rows)) page.AddTable(table);
  return page.Render();
}

}  // namespace toco_log
