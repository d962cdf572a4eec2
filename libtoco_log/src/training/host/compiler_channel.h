#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_CHANNEL_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_CHANNEL_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/process/child_process.h"
#include "libtoco_log/src/training/log/stream_parser.h"

namespace toco_log {

// Returns the reply to a record. Only an observation gets one.
using ChannelListener = std::function<absl::StatusOr<std::string>(
    const StreamParser&, const StreamParser::Record&)>;

// Returns a command that talks over the FIFOs `base`.in and `base`.out.
using CommandFactory =
    std::function<std::vector<std::string>(const std::string& base)>;

// Runs the command in a process group of its own, answers it until it ends, and
// returns its exit status. It is killed on an error, and on an Interruption(),
// which gives 128 plus the signal. If it cannot be started, the status is 126
// or 127, and `start_error` gets the cause.
absl::StatusOr<int> ServeCompiler(const CommandFactory& command_for,
                                  const ChildOptions& child,
                                  const ChannelListener& listen,
                                  absl::Status* start_error = nullptr);

// Runs a command that has no channel, and returns its exit status.
absl::StatusOr<int> RunUnhosted(const std::vector<std::string>& command,
                                const std::string& folder,
                                absl::Status* start_error = nullptr);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_CHANNEL_H_
