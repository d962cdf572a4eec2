#include "libtoco_log/src/training/log/csv_events.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/tables/total_rows.h"
#include "libtoco_log/src/tables/written_number.h"

namespace toco_log {
namespace {

// "mask[2]" is an element of "mask".
std::string TensorOfHeading(const std::string& heading) {
  return heading.substr(
      0, heading.ends_with(']') ? heading.rfind('[') : std::string::npos);
}

absl::Status AddWrittenNumber(std::string_view word, DecimalMark mark,
                              Event::Values& values) {
  // A plain number keeps every digit of its 64 bits.
  const bool is_plain = !Contains(word, ',') &&
                        (mark == DecimalMark::kPoint || !Contains(word, '.'));
  const bool was_whole = values.all_whole;
  if (is_plain && values.Add(word).ok()) return absl::OkStatus();
  const std::optional<WrittenNumber> number = ParseWrittenNumber(word);
  const std::optional<double> value =
      number ? number->With(mark) : std::nullopt;
  if (!value) return InvalidError("'{}' is not a number", word);
  values.numbers.push_back(*value);
  values.all_whole = was_whole && *value == std::trunc(*value) &&
                     !Contains(word, mark == DecimalMark::kPoint ? '.' : ',');
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<CsvEvents> CsvEvents::Open(std::string_view text,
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
      NumberTable::Find(text, [&](const CsvCells& cells) {
        return std::ranges::any_of(cells, [&](const std::string& cell) {
          return find_name(cell) != name_by_lower_case.end();
        });
      });
  if (!table) {
    TOCO_RETURN_IF_ERROR(EnsureNoNulBytes(text));
    return InvalidError(
        "not JSON Lines, and no line is a CSV header with a tensor's name or "
        "'observation'");
  }
  CsvEvents events(*std::move(table));
  std::map<std::string, size_t> seen;
  for (const std::string& heading : events.table_.headings()) {
    std::string name = TensorOfHeading(heading);
    const bool is_element = name.size() < heading.size();
    const std::string index = is_element ? heading.substr(name.size()) : "[0]";
    if (const auto known = find_name(heading);
        known != name_by_lower_case.end() && !known->second.empty())
      name = known->second;
    if (!name.empty() && index != fmt::format("[{}]", seen[name]++))
      events.heading_fault_.Update(InvalidError(
          "the columns of '{}' repeat, or are not in order from 0", name));
    events.columns_.push_back({name, is_element});
  }
  for (Column& column : events.columns_)
    column.has_siblings = seen[column.name] > 1;
  TOCO_RETURN_IF_ERROR(events.Survey(decimal));
  return events;
}

absl::Status CsvEvents::Survey(std::optional<DecimalMark> decimal) {
  std::vector<size_t> numeric;
  std::optional<size_t> context;
  std::optional<size_t> observation;
  for (size_t index = 0; index < columns_.size(); ++index) {
    if (columns_[index].Is("context")) {
      context = index;
    } else if (!columns_[index].name.empty()) {
      numeric.push_back(index);
    }
    if (columns_[index].Is("observation")) observation = index;
  }
  // A function may be named "sum". Its steps are numbered from 0, or follow
  // each other.
  std::string last_context;
  std::set<std::string> functions;
  const auto may_be_total = [&](const CsvCells& cells) {
    if (!context) return true;
    const std::string& name = cells[*context];
    const bool continues = std::exchange(last_context, name) == name;
    if (continues && TotalRows::LabelOf({&name, 1}) != RowLabel::kNone)
      functions.insert(name);
    return !continues && !functions.contains(name) &&
           !(observation && cells[*observation] == "0");
  };
  const absl::Status status = table_.Survey(numeric, decimal, may_be_total);
  // Only its second step shows such a function, so its first is judged again.
  return functions.empty() ? status
                           : table_.Survey(numeric, decimal, may_be_total);
}

absl::Status CsvEvents::AddCell(size_t index, const std::string& cell,
                                Event& event) {
  const Column& column = columns_[index];
  Event::Values& values = event.tensors[column.name];
  values.is_list |= column.is_element;
  const size_t count = values.numbers.size();
  absl::Status status;
  if (cell.starts_with('[')) {
    const absl::StatusOr<Json> list = ParseJson(cell);
    status = list.ok() ? values.AddJson(*list) : list.status();
  } else {
    for (const std::string_view word : Split(cell, ' '))
      status.Update(AddWrittenNumber(word, table_.MarkOf(index), values));
  }
  TOCO_RETURN_IF_ERROR(WithContext(column.name, status));
  if (!column.has_siblings || values.numbers.size() == count + 1)
    return absl::OkStatus();
  return InvalidError("{} is '{}', which is not one number",
                      table_.headings()[index], cell);
}

absl::StatusOr<Event> CsvEvents::ToEvent(CsvCells cells) {
  const size_t count = cells.size();
  cells.resize(std::max(count, columns_.size()));
  Event event;
  for (size_t index = 0; index < cells.size(); ++index) {
    const std::string& cell = cells[index];
    if (index >= columns_.size() || columns_[index].name.empty()) {
      if (cell.empty()) continue;
      return InvalidError("column {} has a value but no heading", index + 1);
    }
    columns_[index].has_value |= !cell.empty();
    if (columns_[index].Is("context")) {
      event.has_blank_context = cell.empty();
      if (!cell.empty()) event.context = cell;
    } else if (!cell.empty()) {
      TOCO_RETURN_IF_ERROR(AddCell(index, cell, event));
    }
  }
  // The values after an empty cell would move up to its place.
  for (size_t index = 0; index < columns_.size(); ++index) {
    if (cells[index].empty() && event.tensors.contains(columns_[index].name))
      return InvalidError("{} is empty", table_.headings()[index]);
  }
  if (std::ranges::any_of(
          std::span(columns_).subspan(std::min(count, columns_.size())),
          [](const Column& column) { return !column.name.empty(); }))
    return InvalidError(
        "the row is cut short: it has {}, and the header has {}",
        Plural(count, "cell"), columns_.size());
  has_step_ |= !event.tensors.empty();
  return event;
}

absl::Status CsvEvents::ForEach(const LineVisitor& visit) {
  if (!heading_fault_.ok())
    TOCO_RETURN_IF_ERROR(visit(table_.heading_line(), heading_fault_));
  // A row with only a context may head the rows below it. Otherwise it is a
  // step that has lost its values.
  std::optional<uint64_t> heading_line;
  const auto end_heading = [&](bool is_continued) {
    const std::optional<uint64_t> line =
        std::exchange(heading_line, std::nullopt);
    if (!line || is_continued) return absl::OkStatus();
    return visit(*line, InvalidError("the row has a context, but no values"));
  };
  TOCO_RETURN_IF_ERROR(table_.ForEachRow([&](uint64_t line,
                                             absl::StatusOr<CsvCells> cells) {
    if (cells.ok() && std::ranges::all_of(*cells, &std::string::empty))
      return absl::OkStatus();
    absl::StatusOr<Event> event =
        cells.ok() ? ToEvent(*std::move(cells)) : cells.status();
    TOCO_RETURN_IF_ERROR(end_heading(event.ok() && event->has_blank_context));
    if (event.ok() && event->tensors.empty()) heading_line = line;
    return visit(line, std::move(event));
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
