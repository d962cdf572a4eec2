#include "libtoco_log/audit/ci_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>
#include <vector>

#include "libtoco_log/src/audit/outputs/row_totals.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/markup.h"
#include "libtoco_log/src/tables/csv.h"

namespace toco_log {
namespace {

// "ADD=2 MUL=1".
std::string CountsCell(const AuditRow& row, OpKind kind) {
  std::string text;
  for (const auto& [op, count] : CountOpsOfKind(row, kind)) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", op, count);
  }
  return text;
}

std::vector<std::string> FindingLines(const AuditRow& row) {
  std::vector<std::string> lines;
  lines.reserve(row.findings.size());
  for (const Finding& finding : row.findings) {
    lines.push_back(finding.rule + ": " + finding.message);
  }
  return lines;
}

std::vector<std::string> WaivedLines(const AuditRow& row) {
  std::vector<std::string> lines;
  lines.reserve(row.waived_findings.size());
  for (const Finding& finding : row.waived_findings)
    lines.push_back(fmt::format("{} (waived: {}): {}", finding.rule,
                                finding.waiver_reason, finding.message));
  return lines;
}

std::string XmlLines(std::vector<std::string> lines) {
  std::ranges::transform(lines, lines.begin(), EscapeMarkup);
  return Join(lines, "\n");
}

}  // namespace

std::string CsvHeader() {
  return "path,format,model_hash,model_size,bytes,built_in_ops,custom_ops,"
         "select_ops,min_runtime,stored_min_runtime,findings,not_checked,"
         "error\n";
}

void AppendRowCsv(const AuditRow& row, std::string& csv) {
  std::vector<std::string> findings = FindingLines(row);
  std::ranges::move(WaivedLines(row), std::back_inserter(findings));
  AppendCsvRow(
      std::array{
          row.path, row.format, row.model_hash, std::to_string(row.model_size),
          std::to_string(row.bytes), CountsCell(row, OpKind::kBuiltIn),
          CountsCell(row, OpKind::kCustom), CountsCell(row, OpKind::kSelect),
          row.min_runtime, row.stored_min_runtime, Join(findings, " "),
          Join(row.not_checked, " "), row.error},
      csv);
}

std::string RenderJunit(std::span<const AuditRow> rows) {
  std::string cases;
  size_t failures = 0;
  size_t errors = 0;
  size_t skipped = 0;
  for (const AuditRow& row : rows) {
    std::string outcome;
    if (row.has_new_error()) {
      ++errors;
      outcome = fmt::format(
          R"(<error message="{0}" type="unreadable">{1}: {0}</error>)",
          EscapeMarkup(row.error), EscapeMarkup(row.path));
    } else if (!row.findings.empty()) {
      ++failures;
      const std::vector<std::string> lines = FindingLines(row);
      outcome = fmt::format(R"(<failure message="{}">{}</failure>)",
                            EscapeMarkup(lines.front()), XmlLines(lines));
    } else if (const std::string note = DescribeUnchecked(row); !note.empty()) {
      ++skipped;
      outcome = fmt::format(R"(<skipped message="{}"/>)", EscapeMarkup(note));
    }
    if (!row.waived_findings.empty())
      outcome += "<system-out>" + XmlLines(WaivedLines(row)) + "</system-out>";
    cases += fmt::format(
        "    <testcase classname=\"toco-audit\" name=\"{}\">{}</testcase>\n",
        EscapeMarkup(row.path), outcome);
  }
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{0}" failures="{1}" errors="{2}">
  <testsuite name="toco-audit" tests="{0}" failures="{1}" errors="{2}" skipped="{3}">
{4}  </testsuite>
</testsuites>
)",
      rows.size(), failures, errors, skipped, cases);
}

}  // namespace toco_log
