#include "libtoco_log/src/training/log/csv_events.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/tables/total_rows.h"
#include "libtoco_log/src/tables/written_number.h"
#include "libtoco_log/src/training/log/json_events.h"

namespace toco_log {
namespace {

// "mask[2]" is an element of "mask".
std::string TensorOfHeading(const std::string& heading) {
  return heading.substr(
      0, heading.ends_with(']') ? heading.rfind('[') : std::string::npos);
}

absl::Status AddWrittenNumber(std::string_view word, DecimalMark mark,
                              Event& event) {
  // A plain number keeps every digit of its 64 bits.
  const bool is_plain = !Contains(word, ',') &&
                        (mark == DecimalMark::kPoint || !Contains(word, '.'));
  if (is_plain && event.AddNumber(word).ok()) return absl::OkStatus();
  const std::optional<WrittenNumber> number = ParseWrittenNumber(word);
  const std::optional<double> value =
      number ? number->With(mark) : std::nullopt;
  if (!value) return InvalidError("'{}' is not a number", word);
  event.AddReal(*value,
                *value == std::trunc(*value) &&
                    !Contains(word, mark == DecimalMark::kPoint ? '.' : ','));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<CsvEvents> CsvEvents::Open(const Bytes& text,
                                          const std::vector<std::string>& names,
                                          std::optional<DecimalMark> decimal) {
  std::map<std::string, std::string> name_by_lower_case;
  for (const std::string& name : names) {
    const auto [entry, is_new] =
        name_by_lower_case.emplace(absl::AsciiStrToLower(name), name);
    // Two names that differ only in case have to be spelled exactly.
    if (!is_new) entry->second.clear();
  }
  for (const char* ours : {"context", "observation", "reward"})
    name_by_lower_case.emplace(ours, ours);
  const auto find_name = [&](const std::string& heading) {
    return name_by_lower_case.find(
        absl::AsciiStrToLower(TensorOfHeading(heading)));
  };
  std::optional<NumberTable> table =
      NumberTable::Find(text, [&](const NumberTable::Cells& cells) {
        return std::ranges::any_of(cells, [&](std::string_view cell) {
          return find_name(std::string(cell)) != name_by_lower_case.end();
        });
      });
  if (!table) {
    TOCO_RETURN_IF_ERROR(EnsureNoNulBytes(text.view()));
    return InvalidError(
        "not JSON Lines, and no line is a CSV header with a tensor's name or "
        "'observation'");
  }
  CsvEvents events(*std::move(table));
  std::map<std::string, std::vector<size_t>> columns_by_name;
  for (const std::string& heading : events.table_.headings()) {
    std::string name = TensorOfHeading(heading);
    const bool is_element = name.size() < heading.size();
    const std::string index = is_element ? heading.substr(name.size()) : "[0]";
    if (const auto known = find_name(heading);
        known != name_by_lower_case.end() && !known->second.empty())
      name = known->second;
    std::vector<size_t>& siblings = columns_by_name[name];
    if (!name.empty() && index != fmt::format("[{}]", siblings.size()))
      events.heading_fault_.Update(InvalidError(
          "the columns of '{}' repeat, or are not in order from 0", name));
    siblings.push_back(events.columns_.size());
    events.columns_.push_back({name, is_element});
  }
  for (auto& [name, columns] : columns_by_name) {
    if (name.empty()) {
      events.has_unnamed_ = true;
    } else if (events.columns_[columns.front()].Is("context")) {
      events.context_ = columns.front();
    } else {
      events.tensors_.push_back(std::move(columns));
    }
  }
  std::ranges::sort(events.tensors_);
  TOCO_RETURN_IF_ERROR(events.Survey(decimal));
  return events;
}

absl::Status CsvEvents::Survey(std::optional<DecimalMark> decimal) {
  std::vector<size_t> numeric;
  std::optional<size_t> observation;
  for (const std::vector<size_t>& columns : tensors_) {
    numeric.insert(numeric.end(), columns.begin(), columns.end());
    if (columns_[columns.front()].Is("observation"))
      observation = columns.front();
  }
  // A function may be named "sum". Its steps are numbered from 0, or follow
  // each other.
  std::string last_context;
  std::set<std::string, std::less<>> functions;
  const auto may_be_total = [&](const NumberTable::Cells& cells) {
    if (!context_) return true;
    const std::string_view name = cells[*context_];
    const bool continues = last_context == name;
    if (!continues) last_context = name;
    if (continues && TotalRows::LabelOf({&name, 1}) != RowLabel::kNone)
      functions.emplace(name);
    return !continues && !functions.contains(name) &&
           !(observation && cells[*observation] == "0");
  };
  const absl::Status status = table_.Survey(numeric, decimal, may_be_total);
  // Only its second step shows such a function, so its first is judged again.
  return functions.empty() ? status
                           : table_.Survey(numeric, decimal, may_be_total);
}

[[gnu::noinline]] absl::Status CsvEvents::AddCell(size_t index,
                                                  std::string_view cell,
                                                  Event& event) const {
  if (cell.starts_with('[')) return AddJsonNumbers(cell, event);
  while (!cell.empty()) {
    const auto [word, rest] = SplitOnce(cell, ' ');
    TOCO_RETURN_IF_ERROR(AddWrittenNumber(word, table_.MarkOf(index), event));
    cell = TrimFront(rest, " ");
  }
  return absl::OkStatus();
}

absl::Status CsvEvents::AddTensor(const std::vector<size_t>& columns,
                                  const NumberTable::Cells& cells,
                                  Event& event) {
  Column& first = columns_[columns.front()];
  // Most tensors are one small integer.
  if (columns.size() == 1 && event.AddFewDigits(cells[columns.front()])) {
    first.has_value = true;
    event.EndTensor(first.name, first.is_element, columns.front());
    return absl::OkStatus();
  }
  std::optional<size_t> empty;
  bool has_value = false;
  for (const size_t index : columns) {
    const std::string_view cell = cells[index];
    if (cell.empty()) {
      if (!empty) empty = index;
      continue;
    }
    has_value = columns_[index].has_value = true;
    if (event.AddFewDigits(cell)) continue;
    const size_t count = event.CountAddedValues();
    const absl::Status added = AddCell(index, cell, event);
    if (!added.ok()) return WithContext(first.name, added);
    if (columns.size() > 1 && event.CountAddedValues() != count + 1)
      return InvalidError("{} is '{}', which is not one number",
                          table_.headings()[index], cell);
  }
  if (!has_value) return absl::OkStatus();
  // The values after an empty cell would move up to its place.
  if (empty) return InvalidError("{} is empty", table_.headings()[*empty]);
  event.EndTensor(first.name,
                  first.is_element || cells[columns.front()].starts_with('['),
                  columns.front());
  return absl::OkStatus();
}

TOCO_INLINE_CALLS absl::Status CsvEvents::ReadRow(NumberTable::Cells& cells,
                                                  Event& event) {
  const size_t count = cells.size();
  cells.resize(std::max(count, columns_.size()));
  event.StartRow();
  if (count > columns_.size() || has_unnamed_) {
    for (size_t index = 0; index < count; ++index) {
      if (!cells[index].empty() &&
          (index >= columns_.size() || columns_[index].name.empty()))
        return InvalidError("column {} has a value but no heading", index + 1);
    }
  }
  if (context_) {
    event.has_blank_context = cells[*context_].empty();
    if (!event.has_blank_context) event.context = cells[*context_];
  }
  for (const std::vector<size_t>& columns : tensors_)
    TOCO_RETURN_IF_ERROR(AddTensor(columns, cells, event));
  if (std::ranges::any_of(
          std::span(columns_).subspan(std::min(count, columns_.size())),
          [](const Column& column) { return !column.name.empty(); }))
    return InvalidError(
        "the row is cut short: it has {}, and the header has {}",
        Plural(count, "cell"), columns_.size());
  has_step_ |= !event.tensors().empty();
  return event.EndRow();
}

absl::Status CsvEvents::ForEach(Event& event, bool skips_alike,
                                const EventVisitor& visit) {
  if (!heading_fault_.ok())
    TOCO_RETURN_IF_ERROR(visit(table_.heading_line(), heading_fault_, event));
  // A row with only a context may head the rows below it. Otherwise it is a
  // step that has lost its values.
  std::optional<uint64_t> heading_line;
  const auto end_heading = [&](bool is_continued) {
    const std::optional<uint64_t> line =
        std::exchange(heading_line, std::nullopt);
    if (!line || is_continued) return absl::OkStatus();
    return visit(*line, InvalidError("the row has a context, but no values"),
                 event);
  };
  // The context of the last row, if that was a step with every value.
  std::optional<std::string> full_context;
  const auto is_alike = [&](const NumberTable::Cells& cells) {
    const bool is_full = cells.size() == columns_.size() &&
                         std::ranges::none_of(cells, &std::string_view::empty);
    const std::string_view context =
        is_full && context_ ? cells[*context_] : "";
    if (is_full && full_context == context) return true;
    full_context = is_full ? std::optional<std::string>(context) : std::nullopt;
    return false;
  };
  TOCO_RETURN_IF_ERROR(table_.ForEachRow(
      [&](uint64_t line, const absl::Status& split, NumberTable::Cells& cells) {
        if (split.ok() && std::ranges::all_of(cells, &std::string_view::empty))
          return absl::OkStatus();
        if (split.ok() && skips_alike && table_.is_whole() && is_alike(cells))
          return absl::OkStatus();
        const absl::Status status = split.ok() ? ReadRow(cells, event) : split;
        if (!status.ok()) full_context.reset();
        TOCO_RETURN_IF_ERROR(
            end_heading(status.ok() && event.has_blank_context));
        if (status.ok() && event.tensors().empty() && !event.observation)
          heading_line = line;
        return visit(line, status, event);
      }));
  return end_heading(/*is_continued=*/false);
}

std::vector<std::string> CsvEvents::Warnings() const {
  std::vector<std::string> empty;
  for (size_t index = 0; const Column& column : columns_) {
    if (has_step_ && !column.has_value && !column.name.empty() &&
        column.name != "context" && column.name != "observation")
      empty.push_back(table_.headings()[index]);
    ++index;
  }
  std::vector<std::string> warnings = table_.warnings();
  if (!empty.empty())
    warnings.push_back("columns with no value are left out: " +
                       Join(empty, ", "));
  return warnings;
}

}  // namespace toco_log
