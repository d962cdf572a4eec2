#include "libtoco_log/src/report/text/errors_view.h"

#include <fmt/format.h>

#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/conversion/explain/advice.h"
#include "libtoco_log/src/process/signals.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

std::string DescribeExit(const ConversionErrors& errors) {
  if (errors.signal() != 0) return DescribeSignal(errors.signal());
  if (errors.exit_status() == 0) return "";
  return fmt::format("exit status {}", errors.exit_status());
}

std::string FormatVerdict(const ConversionErrors& errors, bool color) {
  std::vector<std::string> builtins;
  for (const auto& builtin : errors.builtin_ops()) {
    builtins.push_back(
        builtin.version() == 0
            ? builtin.op()
            : fmt::format("{} version {}", builtin.op(), builtin.version()));
  }
  Table table("", {{}, {}});
  table.AddRow({"Verdict", errors.failed() ? "failed" : "no failure found"},
               errors.failed() ? Style::kNotice : Style::kPlain);
  const auto add = [&](const char* title, const std::string& value) {
    if (!value.empty()) table.AddRow({title, value});
  };
  add("Ended with", DescribeExit(errors));
  add("Converter", errors.converter());
  add("Platform", errors.platform());
  add("Causes", Join(errors.causes(), ", "));
  add("Select ops", Join(errors.select_ops(), ", "));
  add("Custom ops", Join(errors.custom_ops(), ", "));
  // With a cause, such as shapes that do not agree, the op may well be
  // supported.
  add(errors.causes().empty() ? "Unsupported ops" : "Failed ops",
      Join(errors.unsupported_ops(), ", "));
  add("Missing built-ins", Join(builtins, ", "));
  add("Left to the CPU", Join(errors.fallback_ops(), ", "));
  const std::string remedies = FormatRemedies(AdviseOn(errors));
  return RenderText(table, color) + (remedies.empty() ? "" : "\n") + remedies;
}

std::string FormatAdvice(const Advice& advice) {
  std::string text =
      fmt::format("{}: {}\n", EscapeForTerminal(advice.subject), advice.text);
  if (!advice.python.empty()) text += fmt::format("    {}\n", advice.python);
  return text;
}

std::string FormatRemedies(std::span<const Advice> remedies) {
  std::string text;
  for (const Advice& advice : remedies) text += FormatAdvice(advice);
  return text;
}

}  // namespace toco_log
