#include <array>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/capture/record_parser.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/capture/input/user_forms.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/log_lines/extra_forms.h"
#include "libtoco_log/src/log_lines/record_parts.h"
#include "tests/fuzz/support.h"
#include "tests/fuzz/targets.h"

namespace toco_log::test {
namespace {

void FuzzLogLines(std::string_view bytes) {
  const auto format = [&](size_t piece_size) {
    std::string output;
    RecordParser parser([&](const LogRecord& record) {
      std::string json;
      RecordFormatter(RecordFormat::kJson).Append(record, json);
      Require(Json::accept(json), "a record is valid JSON");
      std::string annotation;
      RecordFormatter(RecordFormat::kGithub).Append(record, annotation);
      Require(annotation.find("\n::") == std::string::npos,
              "a message stays in its annotation");
      output += json + record.text;
      for (const LogRecord& part :
           SplitOffLines(record, record.own_lines.value_or(1)))
        Require(Contains(record.text, part.text), "a part is of its record");
    });
    FeedInPieces(bytes, piece_size,
                 [&](std::string_view piece) { parser.Feed(piece, 0); });
    parser.Finish();
    return output;
  };
  Require(format(PieceSize(bytes)) == format(bytes.size()),
          "pieces make no difference");
}

// The first line is a user's pattern, and the rest is a log.
void FuzzUserPattern(std::string_view bytes) {
  const auto [pattern, log] = SplitOnce(bytes, '\n');
  // Compiling a long pattern takes all the time.
  absl::StatusOr<UserForms> forms =
      UserForms::Create({std::string(pattern.substr(0, 200))});
  if (!forms.ok()) return;
  RecordParser parser(
      [](const LogRecord& record) {
        std::string json;
        RecordFormatter(RecordFormat::kJson).Append(record, json);
        Require(Json::accept(json), "a record is valid JSON");
      },
      {[&](std::string_view line) { return forms->Parse(line); }});
  parser.Feed(log, 0);
  parser.Finish();
}

}  // namespace

std::span<const FuzzTarget> CaptureTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"log_lines", FuzzLogLines},
      {"user_pattern", FuzzUserPattern},
  });
  return kTargets;
}

}  // namespace toco_log::test
