#include "libtoco_log/src/training/log/stream_parser.h"

#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/json/parse_json.h"

namespace toco_log {
namespace {

// A fast path for lines exactly as LLVM writes them, which avoids JSON parsing.
std::optional<uint64_t> NumberAfter(std::string_view opening,
                                    std::string_view line) {
  if (!TakePrefix(opening, line)) return std::nullopt;
  const std::optional<uint64_t> number = TakeNumber<uint64_t>(line);
  return line == "}" ? number : std::nullopt;
}

}  // namespace

absl::StatusOr<std::optional<StreamParser::Record>> StreamParser::Next(
    std::string_view input) {
  using enum Record::Kind;
  constexpr size_t kMaxLineBytes = size_t{16} << 20;
  const auto no_record = [] {
    return DamageError("the log is damaged: no record starts here");
  };
  if (input.empty()) return std::nullopt;
  if (input.front() != '{') return no_record();
  const size_t end = input.substr(0, kMaxLineBytes).find('\n');
  if (end == std::string_view::npos) {
    if (input.size() >= kMaxLineBytes) return no_record();
    return std::nullopt;
  }
  const std::string_view line = input.substr(0, end);
  if (const auto number = NumberAfter(R"({"observation":)", line)) {
    return ReadTensors(kObservation, *number, end + 1, input);
  }
  if (const auto number = NumberAfter(R"({"outcome":)", line)) {
    return ReadTensors(kOutcome, *number, end + 1, input);
  }
  if (line.ends_with('\r')) {
    return DamageError(
        "the log is damaged: its line ends were changed to CRLF, and its "
        "values with them");
  }
  TOCO_ASSIGN_OR_RETURN(const Json json, ParseJson(line));
  if (json.contains("features")) {
    TOCO_RETURN_IF_ERROR(WithContext("the header", ReadHeader(line)));
    return Record{.kind = kHeader, .size = end + 1};
  }
  if (schema_ && json.contains("context") && json["context"].is_string()) {
    context_ = json["context"];
    counts_ = &counts_by_context_[context_];
    return Record{.kind = kContext, .size = end + 1};
  }
  for (const auto& [key, kind] : {std::pair("observation", kObservation),
                                  std::pair("outcome", kOutcome)}) {
    if (json.contains(key) && json[key].is_number_unsigned()) {
      return ReadTensors(kind, json[key], end + 1, input);
    }
  }
  return no_record();
}

absl::Status StreamParser::ReadHeader(std::string_view line) {
  TOCO_ASSIGN_OR_RETURN(schema_, LogSchema::FromJson(line));
  observation_bytes_ = 0;
  for (const TensorSpec& spec : schema_->features)
    observation_bytes_ += spec.byte_size();
  context_.clear();
  counts_by_context_.clear();
  counts_ = &counts_by_context_[""];
  return absl::OkStatus();
}

absl::StatusOr<std::optional<StreamParser::Record>> StreamParser::ReadTensors(
    Record::Kind kind, uint64_t number, size_t line_bytes,
    std::string_view input) {
  if (!schema_) return DamageError("the log is damaged: it has no header");
  const bool is_outcome = kind == Record::Kind::kOutcome;
  if (is_outcome && !schema_->reward)
    return DamageError("an outcome, but the header has no score");
  // Only the last observation can get an outcome, and only once.
  const uint64_t next = counts_->observations;
  if (is_outcome ? next == 0 || number != next - 1 || number < counts_->outcomes
                 : number != next) {
    return DamageError("{} {} is out of order",
                       is_outcome ? "outcome" : "observation", number);
  }
  const size_t size =
      is_outcome ? schema_->reward->byte_size() : observation_bytes_;
  if (input.size() - line_bytes <= size) return std::nullopt;
  if (input[line_bytes + size] != '\n') {
    return DamageError(
        "the log is damaged: a record does not have the size that the header "
        "gives");
  }
  (is_outcome ? counts_->outcomes : counts_->observations) = number + 1;
  return Record{.kind = kind,
                .size = line_bytes + size + 1,
                .data = input.substr(line_bytes, size)};
}

}  // namespace toco_log
