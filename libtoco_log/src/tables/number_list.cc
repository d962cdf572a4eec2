#include "libtoco_log/src/tables/number_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/tables/written_number.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// Cuts off the next run of characters that are not `breaks`.
std::string_view TakeWord(std::string_view& text, std::string_view breaks) {
  text = TrimFront(text, breaks);
  // No digit is a break, which saves looking most bytes up.
  const std::string_view word(
      text.begin(), std::ranges::find_if(text, [&](char byte) {
        return !absl::ascii_isdigit(byte) && Contains(breaks, byte);
      }));
  text.remove_prefix(word.size());
  return word;
}

size_t CountWords(std::string_view text, std::string_view breaks) {
  size_t count = 0;
  while (!TakeWord(text, breaks).empty()) ++count;
  return count;
}

// The one cell in a line of a spreadsheet's column, if it has blanks that
// separate no numbers: "12 %", or "1 200" in quotes.
std::optional<std::string_view> CellWithBlanks(std::string_view text) {
  if (!Contains(text, ' ')) return std::nullopt;
  const bool is_quoted = text.starts_with('"') && text.ends_with('"');
  if (is_quoted) text = text.substr(1, text.size() - 2);
  const std::optional<WrittenNumber> number = ParseWrittenNumber(text);
  if (!number || (!is_quoted && number->unit.empty())) return std::nullopt;
  return text;
}

}  // namespace

NumberList::NumberList(std::optional<DecimalMark> decimal) : decimal_(decimal) {
  if (decimal) splits_at_commas_ = decimal == DecimalMark::kPoint;
}

absl::Status NumberList::Read(std::string_view text, uint64_t line,
                              NumberCollector& numbers) {
  // Most lists have a plain number on each line.
  if (numbers.has_numbers() && absl::ascii_isdigit(text.back())) {
    if (const std::optional<WrittenNumber> number = ParsePlainNumber(text)) {
      ++words_;
      return numbers.Add(*number, text, line);
    }
  }
  text = TrimBlanks(text);
  // A formula's error, such as "#N/A", is not a comment.
  if (text.starts_with('#') && !Contains(text, ' ') && IsMissingValue(text))
    return numbers.Add(text, line);
  text = TrimBlanks(SplitOnce(text, '#').first);
  if (const auto cell = CellWithBlanks(text)) return numbers.Add(*cell, line);
  const uint64_t before = words_;
  TOCO_RETURN_IF_ERROR(numbers.has_numbers()
                           ? ReadWords(text, line, numbers)
                           : ReadFirstNumbers(text, line, numbers));
  if (words_ - before < 2) return absl::OkStatus();
  const std::optional<WrittenNumber> as_one = ParseWrittenNumber(text);
  if (!as_one || (decimal_ && !as_one->With(*decimal_))) {
    is_plainly_split_ = true;
    return absl::OkStatus();
  }
  if (doubtful_line_.empty())
    doubtful_line_ = fmt::format("line {}: '{}'", line, KeepEnd(text, 40));
  // No list has a number such as "000".
  if (is_plainly_split_ || Contains(text, '\t') ||
      !(Contains(text, ",0") || Contains(text, " 0")) ||
      ParseWithDecimalComma(text))
    return absl::OkStatus();
  return InvalidError(
      "line {}: '{}' seems to be one number with separators of thousands; put "
      "a heading above the numbers, and name it with the option 'column'",
      line, KeepEnd(text, 40));
}

absl::Status NumberList::ReadFirstNumbers(std::string_view text, uint64_t line,
                                          NumberCollector& numbers) {
  constexpr size_t kMaxHeadings = 100;
  constexpr size_t kMaxShownBytes = 200;
  std::string_view rest = text;
  const std::string_view first = TakeWord(rest, " \t;[],\"");
  if (!first.empty() && first.find_first_of("0123456789+-.(") != 0 &&
      !ParseWrittenNumber(first) && !IsMissingValue(text)) {
    if (headings_.size() < kMaxHeadings)
      headings_.emplace_back(text.substr(0, kMaxShownBytes));
    return absl::OkStatus();
  }
  const uint64_t before = words_;
  absl::Status status = ReadWords(text, line, numbers);
  const uint64_t count = words_ - before;
  if (headings_.empty() || (status.ok() && count < 2)) return status;
  if (CountWords(headings_.back(), ",;\t") < 2 &&
      (!status.ok() || CountWords(headings_.back(), " ") != count))
    return status;
  return InvalidError(
      "line {}: this is a table; pick a column with the option 'column': {}",
      line, headings_.back());
}

absl::Status NumberList::ReadWords(std::string_view text, uint64_t line,
                                   NumberCollector& numbers) {
  if (!splits_at_commas_ && Contains(text, '[')) {
    splits_at_commas_ = true;
    numbers.NoteSeparator('[');
  }
  if (!splits_at_commas_ && Contains(text, ';')) {
    splits_at_commas_ = false;
    numbers.NoteSeparator(';');
  }
  for (std::string_view word = TakeWord(text, kBreaks); !word.empty();
       word = TakeWord(text, kBreaks)) {
    TOCO_RETURN_IF_ERROR(ReadWord(word, line, numbers));
  }
  return absl::OkStatus();
}

absl::Status NumberList::ReadWord(std::string_view word, uint64_t line,
                                  NumberCollector& numbers) {
  const auto add = [&](std::string_view cell) {
    ++words_;
    // A sign alone may belong to the next word, and parentheses to a tuple.
    if ((cell.size() == 1 && !absl::ascii_isdigit(cell.front())) ||
        cell.starts_with('('))
      return InvalidError("line {}: '{}' is not a number", line, cell);
    return numbers.Add(cell, line);
  };
  if (!Contains(word, ',') && !Contains(word, '"')) return add(word);
  if (!splits_at_commas_ && !Contains(word, '"')) {
    const bool may_be_one = !word.ends_with(',') && ParseWrittenNumber(word);
    if (may_be_one && (!HasThousandsCommas(word) || Contains(word, '.') ||
                       ParseWithDecimalComma(word))) {
      return InvalidError(
          "line {}: the comma in '{}' is ambiguous; set the option 'decimal' "
          "to comma, or to point if commas separate numbers; if they mark "
          "thousands, give a heading and the option 'column'",
          line, KeepEnd(word, 40));
    }
    if (!may_be_one) {
      splits_at_commas_ = true;
      numbers.NoteSeparator(',');
    }
  }
  const absl::Status split =
      row_.Split(word, splits_at_commas_.value_or(true) ? ',' : ';');
  if (!split.ok()) return WithContext(fmt::format("line {}", line), split);
  for (const std::string_view cell : row_.cells) {
    if (!cell.empty()) TOCO_RETURN_IF_ERROR(add(cell));
  }
  return absl::OkStatus();
}

absl::Status NumberList::Finish(const NumberCollector& numbers) const {
  if (numbers.has_numbers() || headings_.empty()) return absl::OkStatus();
  return InvalidError(
      "no line starts with a number; for a table, give the option 'column'");
}

std::vector<std::string> NumberList::Warnings() const {
  std::vector<std::string> warnings;
  if (!headings_.empty()) {
    warnings.push_back(
        fmt::format("'{}' is taken for a heading", Join(headings_, " / ")));
  }
  if (!doubtful_line_.empty() && !is_plainly_split_) {
    warnings.push_back(doubtful_line_ +
                       " is taken for several numbers; if it is one, give a "
                       "heading and the option 'column'");
  }
  return warnings;
}

}  // namespace toco_log
