#include "libtoco_log/src/conversion/stats/log_bounds.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/log_reader.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/words.h"
#include "libtoco_log/src/conversion/log/logged_ops.h"
#include "libtoco_log/src/conversion/stats/log_fields.h"

namespace toco_log {
namespace {

constexpr std::string_view kWhitespace = " \t\n";

// Whether `word` is what a cut left of the first field that printers write.
bool IsCutFirstField(std::string_view word) {
  const auto starts = [&](const LogField& field) {
    return field.name.starts_with(word) || field.camel_name.starts_with(word);
  };
  return word.size() > 3 &&
         (starts(LogFields().front()) ||
          starts(
              LogFields()[TocoConversionLog::kLogGenerationTsFieldNumber - 1]));
}

// `rest` follows the name of `field`.
LogStart StartWith(const LogField& field, std::string_view rest) {
  switch (field.number) {
    case TocoConversionLog::kOpListFieldNumber:
    case TocoConversionLog::kOpSignaturesFieldNumber:
    case TocoConversionLog::kLogGenerationTsFieldNumber:
      return LogStart::kYes;
    default:
      // Other output has `select_ops` too, as a list.
      return field.type == LogField::Type::kMap &&
                     TrimFront(rest, " \t\n:").starts_with('{')
                 ? LogStart::kYes
                 : LogStart::kPerhaps;
  }
}

bool IsAtLineEnd(std::string_view text) {
  return text.empty() || text.front() == '\n';
}

bool IsOpNameCharacter(char byte) {
  return absl::ascii_isalnum(byte) || Contains("_-.>:", byte);
}

// The position of the quote or the line end that closes the string at `start`.
size_t EndOfJsonString(std::string_view text, size_t start) {
  size_t at = start + 1;
  for (; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at;
}

}  // namespace

LogStart StartOfJsonLog(std::string_view text) {
  text = text.substr(0, kLookAheadBytes);
  if (!TakePrefix("{", text)) return LogStart::kNo;
  text = TrimFront(text, kWhitespace);
  if (!TakePrefix("\"", text)) return LogStart::kNo;
  const std::string_view word = TakeWord(text);
  if (IsAtLineEnd(text) && IsCutFirstField(word)) return LogStart::kYes;
  const LogField* field = FindLogField(word);
  if (field == nullptr || !TakePrefix("\"", text)) return LogStart::kNo;
  text = TrimFront(text, " ");
  if (!IsAtLineEnd(text) && !text.starts_with(':')) return LogStart::kNo;
  return StartWith(*field, text);
}

LogStart StartOfTextLog(std::string_view text) {
  text = text.substr(0, kLookAheadBytes);
  const std::string_view word = TakeWord(text);
  if (text.empty() && IsCutFirstField(word)) return LogStart::kYes;
  const LogField* field = FindLogField(word);
  if (field == nullptr || field->name != word) return LogStart::kNo;
  // A program may print "op_list: ['Add']" or "op_list = ..." of its own.
  const bool has_colon = TakePrefix(":", text);
  text = TrimFront(text, " ");
  const std::string_view value_starts =
      field->type == LogField::Type::kMap ? "{" : "\"0123456789";
  if (!text.empty() && !Contains(value_starts, text.front()))
    return has_colon ? LogStart::kPerhaps : LogStart::kNo;
  return StartWith(*field, text);
}

bool StartsLikeWireLog(std::string_view wire, bool is_expected) {
  constexpr char kTimeTag = 0x40;
  constexpr char kModelSizeTag = 0x48;
  // A failure's log starts with its time, of at least two bytes.
  if (wire.starts_with(kTimeTag)) {
    wire.remove_prefix(1);
    const auto* last = std::ranges::find_if(wire, absl::ascii_isascii);
    const std::string_view rest(last, wire.end());
    return rest.size() <= 1 ? is_expected
                            : rest[1] == kModelSizeTag && last > wire.begin();
  }
  // A model's log starts with the names of its ops.
  for (int op = 0; op < 2; ++op) {
    if (op > 0 && !wire.empty() && Contains("\x12\x1a", wire.front()))
      return true;
    if (!TakePrefix("\n", wire)) return op > 0 && wire.empty() && is_expected;
    if (wire.empty()) return is_expected;
    const size_t size = static_cast<uint8_t>(wire.front());
    const std::string_view name = wire.substr(1, size);
    if (size == 0 || !std::ranges::all_of(name, IsOpNameCharacter))
      return false;
    if (name.size() < size) return is_expected;
    wire.remove_prefix(1 + size);
  }
  return true;
}

std::optional<size_t> SizeOfJsonLog(std::string_view text) {
  // Numbers, null, and the punctuation that does not nest.
  constexpr std::string_view kBetweenStrings = " \t\n[],:0123456789+-.eEnul";
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = EndOfJsonString(text, at);
      if (at < text.size() && text[at] == '\n') return at;
    } else if (text[at] == '{') {
      if (++depth > 2) return at;
    } else if (text[at] == '}') {
      if (--depth == 0) return at + 1;
    } else if (!Contains(kBetweenStrings, text[at])) {
      return at;
    }
  }
  return std::nullopt;
}

std::optional<size_t> SizeOfTextLog(std::string_view text) {
  bool is_past_ops = false;
  size_t size = 0;
  for (size_t end = text.find('\n'); end != std::string_view::npos;
       end = text.find('\n', size)) {
    std::string_view line = TrimBlanks(text.substr(size, end - size));
    const std::string_view word = TakeWord(line);
    const LogField* field = FindLogField(word);
    const bool is_op = field == &LogFields().front();
    const bool belongs =
        field != nullptr || word == "key" || word == "value" ||
        (word.empty() && (line.empty() || Contains("}#", line.front())));
    if (size > 0 && (!belongs || (is_op && is_past_ops))) return size;
    is_past_ops |= field != nullptr && !is_op;
    size = end + 1;
    const bool ends_in_string = std::ranges::count(line, '"') == 1;
    if (field == &LogFields().back() || ends_in_string) return size;
  }
  return std::nullopt;
}

std::optional<size_t> FindLogTimestamp(std::string_view text, size_t size) {
  std::optional<size_t> first;
  // These ends of the two spellings start with a rare character.
  for (const std::string_view name : {"_generation_ts", "GenerationTs"}) {
    const std::string_view part =
        text.substr(0, first.value_or(size) + name.size() - 1);
    for (size_t at = part.find(name); at != std::string_view::npos;
         at = part.find(name, at + 1)) {
      std::string_view rest = text.substr(at + name.size(), 16);
      rest = TrimFront(rest, "\\\"'");
      if (!TakePrefix(":", rest)) continue;
      rest = TrimFront(rest, "\\\"' ");
      if (rest.empty() || !absl::ascii_isdigit(rest.front())) continue;
      first = at;
      break;
    }
  }
  return first;
}

absl::Status CheckLogIsWhole(const TocoConversionLog& log) {
  if (log.has_toco_err_logs()) return absl::OkStatus();
  // We write every field. TOCO's log of a graph ends with an empty hash, and a
  // program that sets only some fields need not set the errors of a success.
  const bool sets_every_field =
      log.has_log_generation_ts() && log.has_model_size() &&
      log.has_tf_lite_version() && log.has_os_version();
  if (!LooksCutShort(log) &&
      (!sets_every_field || ReadLoggedOps(log).written_by_toco))
    return absl::OkStatus();
  return DamageError("the log is cut short: it has no toco_err_logs field");
}

}  // namespace toco_log
