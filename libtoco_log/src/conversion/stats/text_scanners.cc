#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/words.h"
#include "libtoco_log/src/conversion/stats/log_fields.h"
#include "libtoco_log/src/conversion/stats/log_scanners.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// The tokens of text format and of JSON. A Take function returns whether its
// token was next; the position is undefined if a part of the token was.
class TokenCursor {
 public:
  TokenCursor(std::string_view text, bool is_json)
      : text_(text), rest_(text), is_json_(is_json) {}

  bool Take(char mark) {
    SkipBlanks(is_json_ || mark == '}');
    return TakeAdjacent(mark);
  }

  // Takes `mark` only if no blank comes before it.
  bool TakeAdjacent(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view TakeName() {
    SkipBlanks(/*may_start_line=*/true);
    return TakeWord(rest_);
  }

  // A leading zero would make it octal, so that is left to protobuf.
  template <typename Number>
  bool TakeDecimal(Number& number) {
    const bool is_quoted = is_json_ && Take('"');
    if (!is_quoted) SkipBlanks(is_json_);
    const std::string_view digits = rest_;
    number = TakeNumber<Number>(rest_).value_or(-1);
    const size_t size = digits.size() - rest_.size();
    return number >= 0 && (size == 1 || digits.front() > '0') &&
           (!is_quoted || TakeAdjacent('"'));
  }

  // `value` is valid until the next string is taken.
  bool TakeString(std::string_view& value) {
    if (!Take('"')) return false;
    const size_t end = rest_.find('"');
    if (end == std::string_view::npos) return false;
    value = rest_.substr(0, end);
    if (Contains(value, '\\')) return TakeEscapedString(value);
    rest_.remove_prefix(end + 1);
    return !Contains(value, '\n');
  }

  // Whether the last string was in the text as it is.
  bool IsVerbatim(std::string_view value) const {
    return value.data() != unescaped_.data();
  }

  // The size of all that was taken, if that is text.
  std::optional<size_t> Finish() const {
    const std::string_view taken = text_.substr(0, text_.size() - rest_.size());
    if (!IsValidUtf8(taken) || Contains(taken, '\0')) return std::nullopt;
    return taken.size();
  }

 private:
  // In text format only a name or '}' may start a line, as in SizeOfTextLog.
  void SkipBlanks(bool may_start_line) {
    while (rest_.starts_with(' ') ||
           (may_start_line && rest_.starts_with('\n')))
      rest_.remove_prefix(1);
  }

  bool TakeEscapedString(std::string_view& value) {
    unescaped_.clear();
    while (!TakeAdjacent('"')) {
      if (rest_.empty() || rest_.front() == '\n') return false;
      if (TakeAdjacent('\\')) {
        if (!TakeEscape()) return false;
      } else {
        unescaped_ += rest_.front();
        rest_.remove_prefix(1);
      }
    }
    value = unescaped_;
    return IsValidUtf8(value);
  }

  // Takes what follows a backslash.
  bool TakeEscape() {
    if (rest_.empty()) return false;
    const std::string_view letters = is_json_ ? "nrt\\\"" : "nrt\\\"'";
    if (const size_t place = letters.find(rest_.front());
        place != std::string_view::npos) {
      unescaped_ += "\n\r\t\\\"'"[place];
      rest_.remove_prefix(1);
      return true;
    }
    if (!is_json_) {
      const std::optional<uint32_t> byte = TakeDigits(3, 8);
      unescaped_ += static_cast<char>(byte.value_or(0));
      return byte && *byte <= 0xFF;
    }
    if (!TakeAdjacent('u')) return false;
    const std::optional<uint32_t> unit = TakeDigits(4, 16);
    AppendUtf8(unit.value_or(0), unescaped_);
    constexpr uint32_t kFirstSurrogate = 0xD800;
    return unit && *unit < kFirstSurrogate;
  }

  std::optional<uint32_t> TakeDigits(size_t count, int base) {
    if (rest_.size() < count) return std::nullopt;
    uint32_t number = 0;
    const char* start = rest_.data();
    rest_.remove_prefix(count);
    if (std::from_chars(start, start + count, number, base).ptr !=
        start + count)
      return std::nullopt;
    return number;
  }

  std::string_view text_;
  std::string_view rest_;
  bool is_json_;
  std::string unescaped_;
};

// Takes a number, a string, or one entry of a list.
bool TakeScalar(const LogField& field, TokenCursor& cursor, LogValues& values) {
  if (!field.is_number()) {
    std::string_view value;
    if (!cursor.TakeString(value)) return false;
    values.AddString(field, value);
    return true;
  }
  int64_t number = 0;
  if (!cursor.TakeDecimal(number)) return false;
  values.AddNumber(field, number);
  return field.type == LogField::Type::kInt64 || number <= INT32_MAX;
}

bool TakeTextField(const LogField& field, TokenCursor& cursor,
                   LogValues& values) {
  if (field.type != LogField::Type::kMap)
    return cursor.Take(':') && TakeScalar(field, cursor, values);
  std::string_view op;
  int32_t count = 0;
  if (!cursor.Take('{') || cursor.TakeName() != "key" || !cursor.Take(':') ||
      !cursor.TakeString(op) || cursor.TakeName() != "value" ||
      !cursor.Take(':') || !cursor.TakeDecimal(count))
    return false;
  values.AddCount(field, op, count);
  return cursor.Take('}');
}

// Takes items with commas between them, and the two brackets around them.
bool TakeJsonItems(std::string_view brackets, TokenCursor& cursor,
                   const auto& take_item) {
  if (!cursor.Take(brackets.front())) return false;
  if (cursor.Take(brackets.back())) return true;
  while (take_item()) {
    if (!cursor.Take(',')) return cursor.Take(brackets.back());
  }
  return false;
}

bool TakeJsonValue(const LogField& field, TokenCursor& cursor,
                   LogValues& values) {
  const auto take_scalar = [&] { return TakeScalar(field, cursor, values); };
  if (!field.repeats()) return take_scalar();
  if (field.type == LogField::Type::kList)
    return TakeJsonItems("[]", cursor, take_scalar);
  std::vector<std::string_view> ops;
  const bool is_map = TakeJsonItems("{}", cursor, [&] {
    std::string_view& op = ops.emplace_back();
    int32_t count = 0;
    if (!cursor.TakeString(op) || !cursor.IsVerbatim(op) || !cursor.Take(':') ||
        !cursor.TakeDecimal(count))
      return false;
    values.AddCount(field, op, count);
    return true;
  });
  if (!is_map) return false;
  std::ranges::sort(ops);
  return std::ranges::adjacent_find(ops) == ops.end();
}

}  // namespace

std::optional<size_t> ScanTextLog(std::string_view text,
                                  TocoConversionLog& log) {
  LogValues values;
  TokenCursor cursor(text, /*is_json=*/false);
  const std::span fields = LogFields();
  auto field = fields.begin();
  while (field != fields.end()) {
    field = std::ranges::find(field, fields.end(), cursor.TakeName(),
                              &LogField::name);
    if (field == fields.end() || !TakeTextField(*field, cursor, values) ||
        !cursor.TakeAdjacent('\n'))
      return std::nullopt;
    if (!field->repeats()) ++field;
  }
  return values.ParseInto(log) ? cursor.Finish() : std::nullopt;
}

std::optional<size_t> ScanJsonLog(std::string_view text,
                                  TocoConversionLog& log) {
  LogValues values;
  TokenCursor cursor(text, /*is_json=*/true);
  std::vector<bool> seen(LogFields().size() + 1);
  const bool is_log = TakeJsonItems("{}", cursor, [&] {
    std::string_view name;
    if (!cursor.TakeString(name)) return false;
    const LogField* field = FindLogField(name);
    if (field == nullptr || seen[field->number]) return false;
    seen[field->number] = true;
    return cursor.Take(':') && TakeJsonValue(*field, cursor, values);
  });
  return is_log && values.ParseInto(log) ? cursor.Finish() : std::nullopt;
}

}  // namespace toco_log
