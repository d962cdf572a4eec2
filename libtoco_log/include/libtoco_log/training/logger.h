#ifndef LIBTOCO_LOG_TRAINING_LOGGER_H_
#define LIBTOCO_LOG_TRAINING_LOGGER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/training/output_specs.h"
#include "libtoco_log/training/training_writer.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

// Gathers a training log in memory. Each call checks its type and size, in
// every kind of build, and changes nothing if it fails. One object serves one
// thread.
class Logger {
 public:
  // Fails if two features, or a feature and the reward, have one key.
  static absl::StatusOr<Logger> Create(
      const std::vector<LoggedFeatureSpec>& features,
      const TensorSpec& reward_spec, bool include_reward);
  static absl::StatusOr<Logger> Create(LogSchema schema);

  Logger(Logger&& other) noexcept;
  Logger& operator=(Logger&& other) noexcept;
  ~Logger();

  // Later calls log to the context `name`, which may have steps already. Until
  // the first call, the context is "".
  void SwitchContext(const std::string& name);

  // Each adds a tensor to the list of `feature`, an index among the features.
  absl::Status LogFloat(size_t feature, std::span<const float> values);
  absl::Status LogInt32(size_t feature, std::span<const int32_t> values);
  absl::Status LogInt64(size_t feature, std::span<const int64_t> values);
  absl::Status LogBytes(size_t feature, std::string_view bytes);

  // Adds a tensor of zeros, to be filled in before the next call for `feature`,
  // or to SwitchContext or Flush. It is aligned for its type.
  absl::StatusOr<std::span<char>> AddEntry(size_t feature);

  absl::Status LogFloatReward(float value);
  absl::Status LogInt32Reward(int32_t value);
  absl::Status LogInt64Reward(int64_t value);

  // Zeros for each step of this context but the last, and then `value`.
  absl::Status LogFloatFinalReward(float value);
  absl::Status LogInt32FinalReward(int32_t value);
  absl::Status LogInt64FinalReward(int64_t value);

  // Writes the log and clears it. If any lists are uneven, the error names
  // every one, nothing is written, and the log is kept. kText and kBinary hold
  // one context.
  absl::Status Flush(std::ostream& out, LogFormat format = LogFormat::kBinary);

  // The contexts in order of first use, unchecked. This clears the log.
  std::vector<Trajectory> Take();

  const LogSchema& schema() const;

 private:
  struct State;
  explicit Logger(LogSchema schema);

  std::unique_ptr<State> state_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TRAINING_LOGGER_H_
