// This folder runs clang with a policy, and logs its decisions.

#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_SESSION_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_SESSION_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/log/stream_parser.h"
#include "libtoco_log/training/compiler_host.h"
#include "libtoco_log/training/policy_runner.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

// Makes and logs the decisions of one compilation, which may have several
// modules.
class CompilerSession {
 public:
  // `options` must outlive this object.
  explicit CompilerSession(const HostOptions& options) : options_(options) {}

  // A ChannelListener.
  absl::StatusOr<std::string> HandleRecord(const StreamParser& parser,
                                           const StreamParser::Record& record);

  // The contexts so far. Their rewards are still empty.
  std::vector<Trajectory> Take();

 private:
  absl::Status StartModule(LogSchema schema);
  absl::StatusOr<std::string> Decide(const LogSchema& schema,
                                     std::string_view bytes);

  const HostOptions& options_;
  std::optional<TrainingRunner> runner_;
  std::vector<Trajectory> done_;
  int modules_ = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_SESSION_H_
