#include "libtoco_log/tensor/number_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "libtoco_log/io/csv.h"
#include "libtoco_log/io/number_text.h"
#include "libtoco_log/io/split.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/utf8.h"
#include "libtoco_log/tensor/number_spelling.h"

namespace toco_log {
namespace {

constexpr std::string_view kListBreaks = " \t;[]";

absl::Status AmbiguousComma(std::string_view text) {
  return InvalidError(
      "the comma in '{}' is ambiguous; say --decimal comma, or --decimal point",
      KeepEnd(text, 40));
}

// Cuts off the next run of characters that are not `breaks`.
std::string_view TakeWord(std::string_view& text, std::string_view breaks) {
  text.remove_prefix(std::min(text.find_first_not_of(breaks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(breaks));
  text.remove_prefix(word.size());
  return word;
}

size_t CountWords(std::string_view text, std::string_view breaks) {
  size_t count = 0;
  while (!TakeWord(text, breaks).empty()) ++count;
  return count;
}

absl::StatusOr<std::vector<std::string>> SplitRow(std::string_view line,
                                                  char separator) {
  if (separator != ' ') return SplitCsvLine(line, separator);
  const std::vector<std::string_view> words = Split(line, ' ');
  return std::vector<std::string>(words.begin(), words.end());
}

// The places of `name`, or if it has none, those of it in another letter case.
std::vector<size_t> PlacesOf(const std::string& name,
                             const std::vector<std::string>& cells) {
  std::vector<size_t> exact;
  std::vector<size_t> alike;
  for (size_t index = 0; index < cells.size(); ++index) {
    if (cells[index] == name) exact.push_back(index);
    if (absl::AsciiStrToLower(cells[index]) == absl::AsciiStrToLower(name))
      alike.push_back(index);
  }
  return exact.empty() ? alike : exact;
}

}  // namespace

absl::Status NumberReader::Feed(std::string_view chunk,
                                std::vector<double>& numbers) {
  decoder_.Decode(chunk, pending_);
  const absl::Status status = ReadWholeLines(numbers);
  return WithContext(fmt::format("line {}", line_), status);
}

absl::Status NumberReader::Finish(std::vector<double>& numbers) {
  decoder_.Finish(pending_);
  pending_ += '\n';
  absl::Status status = ReadWholeLines(numbers);
  if (status.ok() && in_quotes_) status = InvalidError("a quote is not closed");
  TOCO_RETURN_IF_ERROR(WithContext(fmt::format("line {}", line_), status));
  if (options_.column && separator_ == '\0') {
    return InvalidError("no row has the column '{}'; the first is: {}",
                        *options_.column,
                        headings_.empty() ? "" : headings_.front());
  }
  if (options_.column || has_numbers_ || headings_.empty())
    return absl::OkStatus();
  return InvalidError(
      "no line starts with a number; for a table, give --column");
}

std::vector<std::string> NumberReader::Warnings() const {
  std::vector<std::string> warnings;
  if (!options_.column && !headings_.empty()) {
    warnings.push_back(fmt::format("'{}' is taken for a heading",
                                   fmt::join(headings_, " / ")));
  }
  if (empty_cells_ > 0)
    warnings.push_back("left out " + Plural(empty_cells_, "empty cell"));
  if (has_total_)
    warnings.emplace_back(
        "the last row looks like a total, and is counted too");
  if (!has_numbers_) warnings.emplace_back("it has no numbers");
  return warnings;
}

absl::Status NumberReader::ReadWholeLines(std::vector<double>& numbers) {
  constexpr size_t kLongListBytes = size_t{64} << 10;
  constexpr size_t kMaxRowBytes = size_t{64} << 20;
  const std::string_view text = pending_;
  size_t start = 0;
  for (; searched_ < text.size(); ++searched_) {
    // A table's cell may have line breaks.
    if (text[searched_] == '"' && separator_ != '\0') in_quotes_ = !in_quotes_;
    if (text[searched_] != '\n' || in_quotes_) continue;
    const std::string_view line = text.substr(start, searched_ - start);
    TOCO_RETURN_IF_ERROR(ReadLine(line, numbers));
    line_ += 1 + std::ranges::count(line, '\n');
    start = searched_ + 1;
  }
  // A list may be one line of any length.
  const std::string_view rest = text.substr(start);
  if (!options_.column && rest.size() > kLongListBytes &&
      rest.find('#') == std::string_view::npos) {
    size_t end = rest.find_last_of(kListBreaks);
    if (end == std::string_view::npos) end = rest.rfind(',');
    if (end == std::string_view::npos)
      return InvalidError("a word is too long to be a number");
    TOCO_RETURN_IF_ERROR(ReadList(rest.substr(0, end + 1), numbers));
    start += end + 1;
  }
  pending_.erase(0, start);
  searched_ = pending_.size();
  if (pending_.size() <= kMaxRowBytes) return absl::OkStatus();
  return LimitError("longer than the limit of {} MiB", kMaxRowBytes >> 20U);
}

absl::Status NumberReader::ReadLine(std::string_view line,
                                    std::vector<double>& numbers) {
  if (line.find_first_not_of(" \t,;\"") == std::string_view::npos)
    return absl::OkStatus();
  if (options_.column) {
    if (separator_ == '\0') {
      TOCO_RETURN_IF_ERROR(FindColumn(line));
      if (separator_ == '\0' || !has_numbers_) return SkipHeading(line);
    }
    return ReadRow(line, numbers);
  }
  line = SplitOnce(line, '#').first;
  if (has_numbers_) return ReadList(line, numbers);

  std::string_view rest = line;
  const std::string_view first = TakeWord(rest, " \t;[],\"");
  if (first.empty()) return ReadList(line, numbers);
  if (first.find_first_of("0123456789+-.") != 0 && !ParseReal(first))
    return SkipHeading(line);
  const size_t before = numbers.size();
  absl::Status status = ReadList(line, numbers);
  if (headings_.empty() || (status.ok() && numbers.size() - before < 2))
    return status;
  if (CountWords(headings_.back(), ",;\t") < 2 &&
      (!status.ok() ||
       CountWords(headings_.back(), " ") != numbers.size() - before))
    return status;
  return InvalidError("this is a table; pick a column with --column: {}",
                      headings_.back());
}

absl::Status NumberReader::SkipHeading(std::string_view line) {
  constexpr size_t kMaxHeadings = 100;
  constexpr size_t kMaxShownBytes = 200;
  if (headings_.size() < kMaxHeadings)
    headings_.emplace_back(line.substr(0, kMaxShownBytes));
  return absl::OkStatus();
}

absl::Status NumberReader::ReadList(std::string_view line,
                                    std::vector<double>& numbers) {
  if (!options_.decimal) {
    if (line.find('[') != std::string_view::npos) {
      options_.decimal = DecimalMark::kPoint;
    } else if (line.find(';') != std::string_view::npos) {
      options_.decimal = DecimalMark::kComma;
    }
  }
  for (std::string_view word = TakeWord(line, kListBreaks); !word.empty();
       word = TakeWord(line, kListBreaks)) {
    TOCO_RETURN_IF_ERROR(ReadWord(word, numbers));
  }
  return absl::OkStatus();
}

absl::Status NumberReader::ReadWord(std::string_view word,
                                    std::vector<double>& numbers) {
  if (word.find_first_of(",\"") == std::string_view::npos)
    return ReadNumber(word, numbers);
  if (!options_.decimal && word.find('"') == std::string_view::npos) {
    if ((absl::ascii_isdigit(word.back()) && ParseWithDecimalComma(word)) ||
        (HasThousandsCommas(word) &&
         word.find('.') != std::string_view::npos)) {
      return AmbiguousComma(word);
    }
    options_.decimal = DecimalMark::kPoint;
  }
  TOCO_ASSIGN_OR_RETURN(
      const std::vector<std::string> cells,
      SplitCsvLine(word, options_.decimal == DecimalMark::kComma ? ';' : ','));
  for (const std::string& cell : cells) {
    if (!cell.empty()) TOCO_RETURN_IF_ERROR(ReadNumber(cell, numbers));
  }
  return absl::OkStatus();
}

absl::Status NumberReader::FindColumn(std::string_view line) {
  const std::string& name = *options_.column;
  const size_t number = ParseNumber<size_t>(name).value_or(0);
  for (const char separator : {'\t', ';', ',', ' '}) {
    const bool splits = line.find(separator) != std::string_view::npos;
    // Blanks part the columns only where nothing else could.
    if (separator == ' ' ? line.find_first_of("\t;,") != std::string_view::npos
                         : !splits && separator != ',')
      continue;
    const std::vector<std::string> cells =
        SplitRow(line, separator).value_or(std::vector<std::string>());
    std::vector<size_t> places;
    if (number == 0) {
      places = PlacesOf(name, cells);
    } else if (number <= cells.size() &&
               ParseWithDecimalComma(cells[number - 1])) {
      places = {number - 1};
    }
    if (places.size() > 1)
      return InvalidError(
          "two columns are named '{}'; give a number in its place", name);
    if (places.empty()) continue;
    separator_ = separator;
    column_ = places.front();
    columns_ = cells.size();
    has_numbers_ = number != 0;
    if (separator == ';' && !options_.decimal)
      options_.decimal = DecimalMark::kComma;
    break;
  }
  return absl::OkStatus();
}

absl::Status NumberReader::ReadRow(std::string_view line,
                                   std::vector<double>& numbers) {
  // In a table of one column, a comma can only be part of a number.
  TOCO_ASSIGN_OR_RETURN(
      std::vector<std::string> cells,
      SplitRow(line, columns_ == 1 && options_.decimal == DecimalMark::kComma
                         ? ';'
                         : separator_));
  while (cells.size() > columns_ && cells.back().empty()) cells.pop_back();
  if (cells.size() > columns_ || cells.size() <= column_) {
    return InvalidError(
        "{}, where the first row has {}{}", Plural(cells.size(), "cell"),
        columns_,
        columns_ == 1 ? "; for decimal commas, say --decimal comma" : "");
  }
  const std::string label = absl::AsciiStrToLower(cells.front());
  has_total_ = label.starts_with("total") || label == "sum";
  if (!cells[column_].empty()) return ReadNumber(cells[column_], numbers);
  ++empty_cells_;
  return absl::OkStatus();
}

absl::Status NumberReader::ReadNumber(std::string_view text,
                                      std::vector<double>& numbers) {
  std::optional<double> number = ParseReal(text);
  if (number) {
    has_point_ |= text.find('.') != std::string_view::npos;
  } else if (options_.decimal != DecimalMark::kComma &&
             HasThousandsCommas(text)) {
    if (!options_.decimal) return AmbiguousComma(text);
    std::string digits(text);
    std::erase(digits, ',');
    number = ParseReal(digits);
  } else if (options_.decimal != DecimalMark::kPoint) {
    number = ParseWithDecimalComma(text);
    has_comma_ = true;
  }
  if (!number) return InvalidError("'{}' is not a number", KeepEnd(text, 40));
  if (has_point_ && has_comma_)
    return InvalidError(
        "'{}': some numbers have a point and others a comma, so one may mark "
        "thousands",
        text);
  has_numbers_ = true;
  numbers.push_back(*number);
  return absl::OkStatus();
}

}  // namespace toco_log
