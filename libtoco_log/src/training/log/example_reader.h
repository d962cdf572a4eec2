#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_EXAMPLE_READER_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_EXAMPLE_READER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

// Reads the wire format of a SequenceExample. `offset` is its position in the
// file, unless it is encoded there. `specs`, which may be null, gives the lists
// their order, shapes and types; else they are flat float32 or int64.
absl::Status ReadExample(std::string_view wire, std::string context,
                         std::optional<uint64_t> offset, const LogSchema* specs,
                         const LogVisitor& visitor);

// The schema for lists that came without one: the decision goes last, and a
// list named "reward" or "delta_size" is the reward.
LogSchema GuessSchema(std::vector<TensorSpec> lists);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_EXAMPLE_READER_H_
