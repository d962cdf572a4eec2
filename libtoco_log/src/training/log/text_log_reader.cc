#include "libtoco_log/src/training/log/text_log_reader.h"

#include <cmath>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/suggest.h"
#include "libtoco_log/src/training/log/csv_events.h"
#include "libtoco_log/src/training/log/events.h"
#include "libtoco_log/src/training/log/example_reader.h"
#include "libtoco_log/src/training/log/observation_numbers.h"

namespace toco_log {
namespace {

std::vector<std::string> NamesIn(const LogSchema& schema) {
  std::vector<std::string> names(schema.list_count());
  for (size_t list = 0; list < names.size(); ++list)
    names[list] = schema.list(list).name();
  return names;
}

// The lines of JSON Lines or CSV, to be read more than once.
class EventLines {
 public:
  static absl::StatusOr<EventLines> Open(std::string_view text,
                                         const EventOptions& options) {
    EventLines lines;
    const std::string_view start = TrimFront(text, " \t\n");
    if (start.empty() || start.starts_with('{')) {
      lines.json_ = text;
      return lines;
    }
    TOCO_ASSIGN_OR_RETURN(
        lines.csv_,
        CsvEvents::Open(text,
                        options.specs != nullptr ? NamesIn(*options.specs)
                                                 : std::vector<std::string>(),
                        options.decimal));
    return lines;
  }

  // `schema` tells whether "observation" is a feature.
  absl::Status ForEach(const LogSchema& schema,
                       const CsvEvents::LineVisitor& visit) {
    const bool has_numbers = !schema.Find("observation");
    const auto take = [&](uint64_t line, absl::StatusOr<Event> event) {
      if (has_numbers && event.ok()) TakeObservationNumber(*event);
      return visit(line, std::move(event));
    };
    if (csv_) return csv_->ForEach(take);
    std::string_view rest = json_;
    for (uint64_t line = 1; !rest.empty(); ++line) {
      std::string_view row;
      std::tie(row, rest) = SplitOnce(rest, '\n');
      if (!HasOnly(row, " \t"))
        TOCO_RETURN_IF_ERROR(take(line, ReadJsonEvent(row)));
    }
    return absl::OkStatus();
  }

  std::vector<std::string> Warnings() const {
    return csv_ ? csv_->Warnings() : std::vector<std::string>();
  }

 private:
  std::string_view json_;
  std::optional<CsvEvents> csv_;
};

// Whether a float holds `number` as it was written: exactly, or as the shortest
// digits of a float. A whole number has to be exact.
bool FitsFloat32(ExactNumber number) {
  if (!std::isfinite(number)) return true;
  // The shortest digits of the largest float are a little above it.
  if (std::abs(number) >= 0x1.ffffffp127) return false;
  const auto single = static_cast<float>(number);
  constexpr ExactNumber kLeastWithExponent = 1e16;
  if (single == number) return true;
  if (number == std::trunc(number) && std::abs(number) < kLeastWithExponent)
    return false;
  return ParseReal(fmt::to_string(single)) == number;
}

// What the values of one tensor have in common.
struct SeenTensor {
  void Add(const Event::Values& values) {
    all_whole &= values.all_whole;
    all_float32 =
        all_float32 && std::ranges::all_of(values.numbers, FitsFloat32);
    for (const ExactNumber number : values.numbers) {
      if (std::isfinite(number) && static_cast<double>(number) != number)
        past_double = number;
    }
  }

  // The narrowest of int64, float32 and float64 that loses no digit.
  absl::StatusOr<ElementType> Type() const {
    if (all_whole) return ElementType::kInt64;
    if (all_float32) return ElementType::kFloat32;
    if (!past_double) return ElementType::kFloat64;
    return InvalidError(
        "no type holds both {:.0f} and a fraction; name one with the option "
        "'specs'",
        *past_double);
  }

  // The size of the first.
  int64_t size = 0;
  bool all_whole = true;
  bool all_float32 = true;
  std::optional<ExactNumber> past_double = {};
};

// Infers the schema from the specs and a first pass over the events.
absl::StatusOr<LogSchema> EventSchema(EventLines& lines,
                                      const EventOptions& options) {
  LogSchema schema = options.specs != nullptr ? *options.specs : LogSchema();
  std::map<std::string, SeenTensor> seen;
  TOCO_RETURN_IF_ERROR(lines.ForEach(
      schema, [&](uint64_t /*line*/, const absl::StatusOr<Event>& event) {
        // The second pass reports the errors.
        if (!event.ok()) return absl::OkStatus();
        for (const auto& [name, values] : event->tensors)
          seen.try_emplace(name, SeenTensor{std::ssize(values.numbers)})
              .first->second.Add(values);
        return absl::OkStatus();
      }));
  if (options.specs == nullptr) {
    std::vector<TensorSpec> lists;
    for (const auto& [name, tensor] : seen) {
      TOCO_ASSIGN_OR_RETURN(const ElementType type,
                            WithContext(name, tensor.Type()));
      TOCO_ASSIGN_OR_RETURN(TensorSpec spec,
                            TensorSpec::Create(name, type, {tensor.size}));
      lists.push_back(std::move(spec));
    }
    return GuessSchema(std::move(lists));
  }
  if (!schema.reward && !schema.Find("reward") && seen.contains("reward"))
    schema.reward = *TensorSpec::Create("reward", ElementType::kFloat32, {1});
  return schema;
}

class EventCollector {
 public:
  EventCollector(LogSchema schema, const EventOptions& options,
                 const LogVisitor& visitor)
      : schema_(std::move(schema)),
        names_(NamesIn(schema_)),
        options_(options),
        visitor_(visitor) {
    for (size_t list = 0; list < names_.size(); ++list)
      list_by_name_[names_[list]] = list;
    if (schema_.reward &&
        list_by_name_.emplace("reward", schema_.features.size()).second) {
      names_.emplace_back("reward");
    }
    if (options.ignores_rewards) schema_.reward.reset();
  }

  // Adds all of a step or none of it.
  absl::Status Add(const Event& event, size_t line) {
    if (event.context || trajectories_.empty() || IsOfUnnamedContext(event)) {
      const auto [entry, is_new] = index_by_context_.emplace(
          event.context.value_or(""), trajectories_.size());
      if (is_new) {
        trajectories_.emplace_back(entry->first, schema_);
        numbering_.emplace_back();
      }
      current_ = entry->second;
    }
    if (event.tensors.empty())
      return event.observation ? InvalidError("the step has no values")
                               : absl::OkStatus();
    if (event.observation) {
      numbering_[current_].Add(*event.observation, line);
      has_numbered_step_ = true;
    } else if (has_numbered_step_) {
      numbering_[current_].AddUnnumbered(line);
    }
    Trajectory& trajectory = trajectories_[current_];
    TOCO_ASSIGN_OR_RETURN(const std::vector<std::string> step, ToStep(event));
    for (size_t list = 0; list < step.size(); ++list) {
      TOCO_RETURN_IF_ERROR(
          visitor_.CheckFinite(schema_.list(list), step[list],
                               {.context = trajectory.context,
                                .observation = trajectory.StepsIn(list),
                                .cause = fmt::format("line {}: ", line)}));
      trajectory.lists[list] += step[list];
    }
    return absl::OkStatus();
  }

  // Hands each context to the visitor.
  absl::Status Finish() && {
    for (size_t index = 0; index < trajectories_.size(); ++index) {
      Trajectory& trajectory = trajectories_[index];
      TOCO_RETURN_IF_ERROR(
          ReportNumbering({.context = trajectory.context,
                           .cause = numbering_[index].DescribeFaults()}));
      TOCO_RETURN_IF_ERROR(visitor_.trajectory(std::move(trajectory)));
    }
    return absl::OkStatus();
  }

 private:
  absl::Status ReportNumbering(const LogFault& fault) const {
    if (fault.cause.empty()) return absl::OkStatus();
    if (visitor_.misnumbered) return visitor_.misnumbered(fault);
    if (options_.warn) options_.warn(fault.Describe());
    return absl::OkStatus();
  }

  // An empty cell continues the context above. But we write a context with no
  // name that way too, which its observation numbers then show.
  bool IsOfUnnamedContext(const Event& event) const {
    if (!event.has_blank_context) return false;
    const auto unnamed = index_by_context_.find("");
    return event.observation == (unnamed == index_by_context_.end()
                                     ? 0
                                     : numbering_[unnamed->second].next());
  }

  absl::StatusOr<std::vector<std::string>> ToStep(const Event& event) const {
    std::vector<std::string> step(schema_.list_count());
    for (const auto& [name, values] : event.tensors) {
      const auto list = list_by_name_.find(name);
      if (list == list_by_name_.end()) {
        return InvalidError("no spec is named '{}'{}", name,
                            Suggest(name, names_));
      }
      if (list->second >= step.size()) continue;  // A reward that is ignored.
      const TensorSpec& spec = schema_.list(list->second);
      if (values.numbers.size() != spec.element_count() ||
          !step[list->second].empty()) {
        return InvalidError("{} has {} values, which is not {}", name,
                            values.numbers.size(), spec.Describe());
      }
      for (const ExactNumber number : values.numbers) {
        TOCO_RETURN_IF_ERROR(AppendNumber(spec, number, step[list->second]));
      }
    }
    for (size_t list = 0; list < step.size(); ++list) {
      if (!step[list].empty()) continue;
      if (list < schema_.features.size())
        return InvalidError("{} is missing", names_[list]);
      return InvalidError("the reward is missing");
    }
    return step;
  }

  LogSchema schema_;
  std::vector<std::string> names_;
  const EventOptions& options_;
  const LogVisitor& visitor_;
  std::map<std::string, size_t> list_by_name_;
  std::map<std::string, size_t> index_by_context_;
  std::vector<Trajectory> trajectories_;
  std::vector<ObservationNumbers>
      numbering_;  // The numbering of each trajectory.
  bool has_numbered_step_ = false;
  size_t current_ = 0;
};

}  // namespace

absl::Status ReadEvents(std::string_view text, const EventOptions& options,
                        const LogVisitor& visitor) {
  TOCO_ASSIGN_OR_RETURN(EventLines lines, EventLines::Open(text, options));
  TOCO_ASSIGN_OR_RETURN(const LogSchema schema, EventSchema(lines, options));
  EventCollector collector(schema, options, visitor);
  TOCO_RETURN_IF_ERROR(lines.ForEach(
      schema, [&](uint64_t line, const absl::StatusOr<Event>& event) {
        absl::Status status =
            event.ok() ? collector.Add(*event, line) : event.status();
        if (status.ok()) return status;
        return visitor.fault(
            {.cause = fmt::format("line {}: {}", line, MessageOf(status))});
      }));
  if (options.warn) std::ranges::for_each(lines.Warnings(), options.warn);
  return std::move(collector).Finish();
}

}  // namespace toco_log
