#include "libtoco_log/src/training/log/stream_reader.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/parallel.h"
#include "libtoco_log/src/training/log/stream_parser.h"

namespace toco_log {
namespace {

// Where the raw bytes of a step lie. 0 stands for no outcome.
struct StepOffsets {
  size_t features = 0;
  size_t reward = 0;
};

struct IndexedContext {
  size_t BytesOfSteps() const { return steps.size() * step_bytes; }

  std::string name;
  std::shared_ptr<const LogSchema> schema;
  // The size of all tensors of one step.
  size_t step_bytes = 0;
  uint64_t first_observation = 0;
  std::vector<StepOffsets> steps = {};
};

// Copies one tensor out of each step: `size` bytes, `offset` into its features.
void CopyFeature(const char* log, std::span<const StepOffsets> steps,
                 size_t offset, size_t size, char* out) {
  const auto copy = [&](auto bytes) {
    for (const StepOffsets& step : steps)
      std::memcpy(std::exchange(out, out + bytes), log + step.features + offset,
                  bytes);
  };
  // With a constant size, the compiler inlines the copy.
  if (size == sizeof(int64_t)) {
    copy(std::integral_constant<size_t, sizeof(int64_t)>());
  } else {
    copy(size);
  }
}

// Starts to load a part of `log` into the processor's cache. Both passes skip
// through the log, which the processor does not foresee. Unless it is
// inlined, GCC takes this for a function with no effect, and drops its calls.
[[gnu::always_inline]] inline void Prefetch(std::string_view log, size_t start,
                                            size_t size) {
  constexpr size_t kCacheLineBytes = 64;
  const size_t end = std::min(start + size, log.size());
  for (; start < end; start += kCacheLineBytes) __builtin_prefetch(&log[start]);
}

class StreamReader {
 public:
  StreamReader(const Bytes& log, const StreamOptions& options,
               const LogVisitor& visitor)
      : log_(log), options_(options), visitor_(visitor) {}

  absl::Status Read() && {
    TOCO_RETURN_IF_ERROR(Index());
    size_t released = 0;
    for (std::span rest(contexts_); !rest.empty();) {
      const std::span batch = rest.first(CountNextBatch(rest));
      rest = rest.subspan(batch.size());
      TOCO_RETURN_IF_ERROR(
          RunInOrder(batch.size(), options_.jobs,
                     [&](size_t index) { return Prepare(batch[index]); }));
      for (IndexedContext& context : batch) {
        if (context.steps.empty()) continue;
        // A context may start before where the last one ended.
        released = log_.ReleasePages(
            std::min(released, context.steps.front().features),
            context.steps.back().features);
        context.steps = {};
      }
    }
    return absl::OkStatus();
  }

 private:
  // The contexts of a batch may all be in memory at once.
  static size_t CountNextBatch(std::span<const IndexedContext> contexts) {
    constexpr size_t kBatchBytes = size_t{8} << 20;
    size_t count = 1;
    for (size_t bytes = contexts.front().BytesOfSteps();
         count < contexts.size(); ++count) {
      bytes += contexts[count].BytesOfSteps();
      if (bytes > kBatchBytes) break;
    }
    return count;
  }

  // Gathers a context, and returns the step that hands it to the visitor.
  OrderedStep Prepare(IndexedContext& context) const {
    const std::optional<LogFault> fault = DropStepsWithoutOutcome(context);
    return [this, &context, fault, trajectory = Gather(context)]() mutable {
      if (fault) TOCO_RETURN_IF_ERROR(visitor_.fault(*fault));
      if (visitor_.non_finite)
        TOCO_RETURN_IF_ERROR(CheckFinite(context, trajectory));
      return visitor_.trajectory(std::move(trajectory));
    };
  }

  absl::Status Index() {
    for (size_t offset = 0, released = 0; offset < log_.size();) {
      const auto record = parser_.Next(log_.view().substr(offset));
      if (!record.ok()) return ReportFault(offset, MessageOf(record.status()));
      if (!*record) return ReportFault(offset, "the log is cut short");
      AddToIndex(**record);
      constexpr size_t kAheadBytes = 4096;
      Prefetch(log_.view(), offset + kAheadBytes,
               std::min((*record)->size, kAheadBytes));
      offset += (*record)->size;
      released = log_.ReleasePages(released, offset);
    }
    return absl::OkStatus();
  }

  absl::Status ReportFault(size_t offset, std::string_view cause) const {
    LogFault fault = {.offset = offset, .cause = std::string(cause)};
    if (!parser_.schema()) return visitor_.fault(fault);
    const bool is_outcome = log_.view().substr(offset).starts_with(R"({"ou)");
    const uint64_t next = parser_.observations();
    fault.context = parser_.context();
    fault.observation = is_outcome && next > 0 ? next - 1 : next;
    return visitor_.fault(fault);
  }

  void AddToIndex(const StreamParser::Record& record) {
    using enum StreamParser::Record::Kind;
    if (record.kind == kHeader) {
      schema_ = std::make_shared<const LogSchema>(*parser_.schema());
      step_bytes_ = 0;
      for (size_t list = 0; list < schema_->list_count(); ++list)
        step_bytes_ += schema_->list(list).byte_size();
      index_by_name_.clear();
      current_.reset();
      return;
    }
    if (record.kind == kContext || !current_) {
      const auto [entry, is_new] =
          index_by_name_.emplace(parser_.context(), contexts_.size());
      current_ = entry->second;
      if (is_new)
        contexts_.push_back({.name = parser_.context(),
                             .schema = schema_,
                             .step_bytes = step_bytes_});
      if (record.kind == kContext) return;
    }
    const size_t offset = record.data.data() - log_.view().data();
    if (record.kind == kOutcome) {
      contexts_[*current_].steps.back().reward = offset;
      return;
    }
    if (options_.in_file_order && *current_ + 1 < contexts_.size()) {
      current_ = index_by_name_[parser_.context()] = contexts_.size();
      contexts_.push_back({.name = parser_.context(),
                           .schema = schema_,
                           .step_bytes = step_bytes_,
                           .first_observation = parser_.observations() - 1});
    }
    contexts_[*current_].steps.push_back({.features = offset});
  }

  // LLVM's register allocator logs one outcome a function, after its last
  // observation: a final reward, with zeros before it.
  static bool HasFinalReward(const IndexedContext& context) {
    return !context.steps.empty() && context.steps.back().reward != 0 &&
           std::ranges::count(context.steps, 0, &StepOffsets::reward) ==
               std::ssize(context.steps) - 1;
  }

  static std::optional<LogFault> DropStepsWithoutOutcome(
      IndexedContext& context) {
    std::vector<StepOffsets>& steps = context.steps;
    const auto first = std::ranges::find(steps, 0, &StepOffsets::reward);
    if (!context.schema->reward || first == steps.end() ||
        HasFinalReward(context)) {
      return std::nullopt;
    }
    const size_t expected = steps.size();
    LogFault fault = {
        .context = context.name,
        .observation = context.first_observation + (first - steps.begin()),
        .offset = first->features};
    std::erase_if(steps,
                  [](const StepOffsets& step) { return step.reward == 0; });
    fault.cause = fmt::format("reward is missing records. Expected {} got {}",
                              expected, steps.size());
    return fault;
  }

  Trajectory Gather(const IndexedContext& context) const {
    Trajectory trajectory(context.name, *context.schema);
    const LogSchema& schema = *context.schema;
    for (size_t list = 0; list < schema.list_count(); ++list) {
      const size_t size = schema.list(list).byte_size();
      trajectory.lists[list].resize(size * context.steps.size());
    }
    // Steps become lists in blocks that stay in the processor's cache.
    constexpr size_t kBlockBytes = size_t{24} << 10;
    const size_t block = (kBlockBytes / (context.step_bytes + 1)) + 1;
    for (size_t first = 0, released = SIZE_MAX; first < context.steps.size();
         first += block) {
      const size_t count = std::min(block, context.steps.size() - first);
      Prefetch(log_.view(), context.steps[first].features, kBlockBytes);
      CopySteps(std::span(context.steps).subspan(first, count), first,
                trajectory);
      const size_t offset = context.steps[first].features;
      released = log_.ReleasePages(std::min(released, offset), offset);
    }
    return trajectory;
  }

  void CopySteps(std::span<const StepOffsets> steps, size_t first,
                 Trajectory& trajectory) const {
    const LogSchema& schema = trajectory.schema;
    const char* const log = log_.view().data();
    for (size_t list = 0, offset = 0; list < schema.features.size(); ++list) {
      const size_t size = schema.list(list).byte_size();
      CopyFeature(log, steps, offset, size,
                  &trajectory.lists[list][first * size]);
      offset += size;
    }
    if (!schema.reward) return;
    const size_t size = schema.reward->byte_size();
    for (size_t step = 0; step < steps.size(); ++step) {
      if (steps[step].reward == 0) continue;
      std::memcpy(&trajectory.lists.back()[(first + step) * size],
                  log + steps[step].reward, size);
    }
  }

  absl::Status CheckFinite(const IndexedContext& context,
                           const Trajectory& trajectory) const {
    const LogSchema& schema = trajectory.schema;
    for (size_t step = 0; step < context.steps.size(); ++step) {
      size_t offset = context.steps[step].features;
      for (size_t list = 0; list < schema.list_count(); ++list) {
        if (list == schema.features.size()) offset = context.steps[step].reward;
        TOCO_RETURN_IF_ERROR(visitor_.CheckFinite(
            schema.list(list), trajectory.At(list, step),
            {.context = context.name,
             .observation = context.first_observation + step,
             .offset = offset}));
        offset += schema.list(list).byte_size();
      }
    }
    return absl::OkStatus();
  }

  const Bytes& log_;
  StreamOptions options_;
  const LogVisitor& visitor_;
  StreamParser parser_;
  std::shared_ptr<const LogSchema> schema_;
  size_t step_bytes_ = 0;
  std::vector<IndexedContext> contexts_;
  std::map<std::string, size_t> index_by_name_;
  std::optional<size_t> current_;
};

}  // namespace

absl::Status ReadStream(const Bytes& log, const StreamOptions& options,
                        const LogVisitor& visitor) {
  return StreamReader(log, options, visitor).Read();
}

}  // namespace toco_log
