#include "libtoco_log/src/report/text/summary/records_view.h"

#include <fmt/format.h>

#include <utility>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

std::string RecordsAsJson(const std::string& path, const RecordReport& file) {
  OrderedJson gaps = OrderedJson::array();
  for (const RecordGap& gap : file.gaps)
    gaps.push_back({{"offset", gap.offset},
                    {"bytes", gap.size},
                    {"cause", gap.CauseName()}});
  OrderedJson json = {{"path", path},
                      {"status", file.condition()},
                      {"records", file.records},
                      {"gaps", std::move(gaps)}};
  if (file.compression != Compression::kNone)
    json["compression"] = CompressionName(file.compression);
  return JsonLine(std::move(json));
}

std::string RecordsAsText(const std::string& path, const RecordReport& file) {
  const std::string name = EscapeForTerminal(path);
  std::string text;
  for (const RecordGap& gap : file.gaps)
    text += fmt::format("{}: {}\n", name, gap.Describe());
  text += fmt::format("{}: {}", name, Plural(file.records, "whole record"));
  if (file.compression != Compression::kNone)
    text += fmt::format(" ({})", CompressionName(file.compression));
  if (file.condition() == "damaged")
    text +=
        "; TensorBoard stops at the first fault, so run `toco-summary repair`";
  return text + "\n";
}

}  // namespace toco_log
