#include "libtoco_log/src/training/log/text_log_reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/suggest.h"
#include "libtoco_log/src/tensor/spec/append_numbers.h"
#include "libtoco_log/src/training/log/csv_events.h"
#include "libtoco_log/src/training/log/event_survey.h"
#include "libtoco_log/src/training/log/events.h"
#include "libtoco_log/src/training/log/json_events.h"
#include "libtoco_log/src/training/log/observation_numbers.h"

namespace toco_log {
namespace {

std::vector<std::string> NamesIn(const LogSchema& schema) {
  std::vector<std::string> names(schema.list_count());
  for (size_t list = 0; list < names.size(); ++list)
    names[list] = schema.list(list).name();
  return names;
}

class EventCollector {
 public:
  EventCollector(LogSchema schema, bool has_returns,
                 const EventOptions& options, const LogVisitor& visitor)
      : schema_(std::move(schema)),
        has_returns_(has_returns),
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

  // Makes the context of `event` the current one. Unless the text returns to
  // some context, the visitor gets the one that has ended.
  absl::Status Enter(const Event& event) {
    constexpr size_t kMaxPartBytes = size_t{16} << 20;
    if (options_.takes_parts && !has_returns_ && held_bytes_ > kMaxPartBytes) {
      held_bytes_ = 0;
      Trajectory& part = contexts_.front().trajectory;
      contexts_.front().steps_visited += part.steps();
      TOCO_RETURN_IF_ERROR(
          visitor_.trajectory(std::exchange(part, {part.context, schema_})));
    }
    if (!contexts_.empty() && !IsOfUnnamedContext(event) &&
        (!event.context ||
         *event.context == contexts_[current_].trajectory.context))
      return absl::OkStatus();
    if (!has_returns_) TOCO_RETURN_IF_ERROR(VisitAll());
    const auto [entry, is_new] =
        index_by_context_.emplace(event.context.value_or(""), contexts_.size());
    if (is_new) contexts_.push_back({{entry->first, schema_}});
    current_ = entry->second;
    return absl::OkStatus();
  }

  // Adds all of a step to the current context, or none of it.
  absl::Status Add(Event& event, size_t line) {
    if (event.tensors().empty())
      return event.observation ? InvalidError("the step has no values")
                               : absl::OkStatus();
    Context& context = contexts_[current_];
    if (event.observation) {
      context.numbering.Add(*event.observation, line);
      has_numbered_step_ = true;
    } else if (has_numbered_step_) {
      context.numbering.AddUnnumbered(line);
    }
    const absl::Status status = AppendStep(event, line, context);
    if (!status.ok()) context.trajectory.MakeEven();
    return status;
  }

  // Hands each context that is held to the visitor.
  absl::Status VisitAll() {
    for (Context& context : contexts_) {
      TOCO_RETURN_IF_ERROR(
          ReportNumbering({.context = context.trajectory.context,
                           .cause = context.numbering.DescribeFaults()}));
      TOCO_RETURN_IF_ERROR(visitor_.trajectory(std::move(context.trajectory)));
    }
    contexts_.clear();
    index_by_context_.clear();
    held_bytes_ = 0;
    return absl::OkStatus();
  }

 private:
  struct Context {
    Trajectory trajectory;
    ObservationNumbers numbering = {};
    // The steps in the parts that the visitor has had.
    size_t steps_visited = 0;
  };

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
    return event.observation ==
           (unnamed == index_by_context_.end()
                ? 0
                : contexts_[unnamed->second].numbering.next());
  }

  // Finds each tensor's list, and fails unless every list has its values.
  absl::Status MatchLists(Event& event) const {
    size_t matched = 0;
    for (Event::Tensor& tensor : event.tensors()) {
      if (!tensor.slot) {
        const auto list = list_by_name_.find(tensor.name);
        if (list == list_by_name_.end()) {
          return InvalidError("no spec is named '{}'{}", tensor.name,
                              Suggest(tensor.name, names_));
        }
        tensor.slot = list->second;
      }
      if (*tensor.slot >= schema_.list_count()) continue;  // An ignored reward.
      const TensorSpec& spec = schema_.list(*tensor.slot);
      if (tensor.size != spec.element_count())
        return InvalidError("{} has {} values, which is not {}", tensor.name,
                            tensor.size, spec.Describe());
      ++matched;
    }
    // The reward may go by two names.
    if (matched > schema_.list_count())
      return InvalidError("the reward comes twice");
    for (size_t list = 0; matched < schema_.list_count(); ++list) {
      if (std::ranges::count(event.tensors(), list, &Event::Tensor::slot) > 0)
        continue;
      if (list < schema_.features.size())
        return InvalidError("{} is missing", names_[list]);
      return InvalidError("the reward is missing");
    }
    return absl::OkStatus();
  }

  // After a failure, some of the lists may have the step.
  TOCO_INLINE_CALLS absl::Status AppendStep(Event& event, size_t line,
                                            Context& context) {
    TOCO_RETURN_IF_ERROR(MatchLists(event));
    Trajectory& trajectory = context.trajectory;
    for (const Event::Tensor& tensor : event.tensors()) {
      const size_t list = *tensor.slot;
      if (list >= trajectory.lists.size()) continue;
      const TensorSpec& spec = schema_.list(list);
      TOCO_RETURN_IF_ERROR(event.VisitValues(tensor, [&](auto values) {
        return AppendNumbers(spec, values, trajectory.lists[list]);
      }));
      held_bytes_ += spec.byte_size();
      if (tensor.all_whole || event.VisitValues(tensor, [](auto values) {
            return std::ranges::all_of(
                values, [](auto value) { return std::isfinite(value); });
          }))
        continue;
      const size_t step = trajectory.StepsIn(list) - 1;
      TOCO_RETURN_IF_ERROR(
          visitor_.CheckFinite(spec, trajectory.At(list, step),
                               {.context = trajectory.context,
                                .observation = context.steps_visited + step,
                                .cause = fmt::format("line {}: ", line)}));
    }
    return absl::OkStatus();
  }

  LogSchema schema_;
  bool has_returns_;
  std::vector<std::string> names_;
  const EventOptions& options_;
  const LogVisitor& visitor_;
  std::map<std::string, size_t> list_by_name_;
  std::map<std::string, size_t> index_by_context_;
  std::vector<Context> contexts_;
  size_t held_bytes_ = 0;
  bool has_numbered_step_ = false;
  size_t current_ = 0;
};

}  // namespace

absl::Status ReadEvents(const Bytes& text, const EventOptions& options,
                        const LogVisitor& visitor) {
  const LogSchema* specs = options.specs;
  const std::string_view start = TrimFront(text.view(), " \t\n");
  std::optional<CsvEvents> csv;
  if (!start.empty() && !start.starts_with('{')) {
    TOCO_ASSIGN_OR_RETURN(
        csv,
        CsvEvents::Open(text, NamesIn(specs != nullptr ? *specs : LogSchema()),
                        options.decimal));
  }
  const auto for_each_event = [&](bool has_numbers, bool skips_alike,
                                  const EventVisitor& visit) {
    Event event(has_numbers);
    return csv ? csv->ForEach(event, skips_alike, visit)
               : ForEachJsonEvent(text, event, visit);
  };

  EventSurvey survey(specs);
  const auto take_survey = [&](bool has_numbers) -> absl::StatusOr<LogSchema> {
    survey = EventSurvey(specs);
    TOCO_RETURN_IF_ERROR(for_each_event(
        has_numbers, /*skips_alike=*/true,
        [&](uint64_t /*line*/, const absl::Status& status, Event& event) {
          // The second pass reports the faults.
          if (status.ok()) survey.Add(event);
          return absl::OkStatus();
        }));
    return survey.Schema();
  };
  TOCO_ASSIGN_OR_RETURN(
      LogSchema schema,
      take_survey(specs == nullptr || !specs->Find("observation")));
  const bool has_numbers = !schema.Find("observation");
  // "observation" may have proved to be a feature, whose whole values count
  // too.
  if (!has_numbers && specs == nullptr) {
    TOCO_ASSIGN_OR_RETURN(schema, take_survey(has_numbers));
  }
  EventCollector collector(std::move(schema), survey.has_returns(), options,
                           visitor);
  TOCO_RETURN_IF_ERROR(for_each_event(
      has_numbers, /*skips_alike=*/false,
      [&](uint64_t line, absl::Status status, Event& event) {
        if (status.ok()) {
          TOCO_RETURN_IF_ERROR(collector.Enter(event));
          status = collector.Add(event, line);
        }
        if (status.ok()) return status;
        return visitor.fault(
            {.cause = fmt::format("line {}: {}", line, MessageOf(status))});
      }));
  if (options.warn && csv) std::ranges::for_each(csv->Warnings(), options.warn);
  return collector.VisitAll();
}

}  // namespace toco_log
