#include <array>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "libtoco_log/conversion/sanitizer.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/conversion/stats/log_finder.h"
#include "libtoco_log/src/conversion/stats/log_scanners.h"
#include "libtoco_log/src/conversion/stats/statistics.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/report/html/statistics_report.h"
#include "libtoco_log/src/report/text/statistics_view.h"
#include "libtoco_log/src/unicode/text_decoder.h"
#include "tests/fuzz/support.h"
#include "tests/fuzz/targets.h"

namespace toco_log::test {
namespace {

// What a scanner takes, protobuf's parser has to take with the same result.
void CompareWithProtobuf(std::string_view input, ProtoEncoding encoding,
                         decltype(ScanWireLog)* scan) {
  TocoConversionLog scanned;
  const std::optional<size_t> size = scan(input, scanned);
  if (!size) return;
  TocoConversionLog parsed;
  Require(DecodeProto(input.substr(0, *size), encoding, parsed).ok(),
          "protobuf parses what a scanner takes");
  parsed.clear_op_list();
  parsed.clear_op_signatures();
  parsed.clear_input_tensor_types();
  parsed.clear_output_tensor_types();
  Require(EncodeProto(parsed, ProtoEncoding::kBinary) ==
              EncodeProto(scanned, ProtoEncoding::kBinary),
          "a scanner reads what protobuf reads");
}

void FuzzConversionLogs(std::string_view bytes) {
  const std::string text = DecodeText(bytes);
  CompareWithProtobuf(bytes, ProtoEncoding::kBinary, ScanWireLog);
  CompareWithProtobuf(text, ProtoEncoding::kText, ScanTextLog);
  CompareWithProtobuf(text, ProtoEncoding::kJson, ScanJsonLog);

  const auto find = [&](size_t piece_size) {
    std::string found;
    const FoundLogVisitor visitor = {
        [&](const TocoConversionLog& log) {
          found += log.toco_err_logs() + '\n';
        },
        [&](const absl::Status& cause) { found += cause.ToString(); }};
    LogFinder finder(visitor);
    FeedInPieces(bytes, piece_size, [&](std::string_view piece) {
      finder.Feed(piece).IgnoreError();
    });
    std::move(finder).Finish();
    return found;
  };
  Require(find(PieceSize(bytes)) == find(bytes.size()),
          "pieces make no difference");

  const MemoryFile file(bytes);
  StatisticsOptions options;
  options.by = std::array{"day", "version", "branch"}.at(bytes.size() % 3);
  const auto statistics = CollectStatistics(std::array{file.path()}, options);
  Require(statistics.ok() && Json::accept(StatisticsAsJson(*statistics)),
          "statistics are valid JSON");
  RenderStatisticsReport(*statistics);
}

void FuzzSanitizer(std::string_view bytes) {
  const std::string text = Sanitize(bytes).text;
  Sanitizer sanitizer;
  FeedInPieces(bytes, PieceSize(bytes),
               [&](std::string_view piece) { sanitizer.Feed(piece); });
  Require(std::move(sanitizer).Finish().text == text,
          "pieces make no difference");
  Require(text.find_first_of("/\\@\"\n") == std::string::npos,
          "no path comes through");
}

}  // namespace

std::span<const FuzzTarget> ConversionTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"conversion_logs", FuzzConversionLogs},
      {"sanitizer", FuzzSanitizer},
  });
  return kTargets;
}

}  // namespace toco_log::test
