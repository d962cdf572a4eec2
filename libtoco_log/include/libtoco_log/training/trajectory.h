// A training log, whatever its format. See docs/toco-train.md.

#ifndef LIBTOCO_LOG_TRAINING_TRAJECTORY_H_
#define LIBTOCO_LOG_TRAINING_TRAJECTORY_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

struct LogSchema {
  // Each spec has the name under which its feature is logged.
  std::vector<TensorSpec> features;
  std::optional<TensorSpec> reward;
  // What the compiler asks for. It has no values in a log.
  std::optional<TensorSpec> advice;

  // The lists are the features and then the reward.
  size_t list_count() const { return features.size() + (reward ? 1 : 0); }
  const TensorSpec& list(size_t index) const {
    return index < features.size() ? features[index] : *reward;
  }
  std::optional<size_t> Find(std::string_view name) const;

  // Fails if two lists have one name.
  absl::Status Check() const;

  // The first line of a streaming log, without its line end.
  std::string ToJson() const;
  // Takes that, or a list of specs or of output specs, where a spec named
  // "reward" is the reward.
  static absl::StatusOr<LogSchema> FromJson(std::string_view json);

  bool operator==(const LogSchema&) const = default;
};

// The steps of one context, such as a function.
struct Trajectory {
  Trajectory(std::string name, LogSchema log_schema);

  std::string context;
  LogSchema schema;
  // For each list of the schema, the raw bytes of its tensors, one a step.
  std::vector<std::string> lists;

  size_t StepsIn(size_t list) const {
    return lists[list].size() / schema.list(list).byte_size();
  }
  // The number of steps that every list has.
  size_t steps() const;
  std::string_view At(size_t list, size_t step) const;

  // Fails if the lists differ in length, and names every one that is short.
  absl::Status CheckEven() const;
  // Drops what is past steps().
  void MakeEven();
  // Makes the reward zeros and then `value`.
  absl::Status SetFinalReward(ExactNumber value);
};

// A fault in a log. The rest of the log may still be usable.
struct LogFault {
  std::optional<std::string> context = {};
  std::optional<uint64_t> observation = {};
  // The offset in the unpacked file. Absent for text formats, which give a
  // line.
  std::optional<uint64_t> offset = {};
  std::string cause = {};

  // "byte 9: context 'f', observation 2: <cause>".
  std::string Describe() const;
};

// The callbacks of a reader. An error from any of them stops the reader.
struct LogVisitor {
  std::function<absl::Status(Trajectory)> trajectory;
  // If this returns OK, the reader keeps the whole steps and goes on.
  std::function<absl::Status(const LogFault&)> fault;
  // Called for the first NaN or infinity of each tensor. May be empty.
  std::function<absl::Status(const LogFault&)> non_finite;
  // Called for a context of JSON Lines or CSV whose observation numbers do not
  // count up by one. Its steps are kept, in file order. May be empty.
  std::function<absl::Status(const LogFault&)> misnumbered = {};

  // For readers: checks one tensor, which lies at `place`.
  absl::Status CheckFinite(const TensorSpec& spec, std::string_view bytes,
                           LogFault place) const;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TRAINING_TRAJECTORY_H_
