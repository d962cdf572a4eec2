#ifndef LIBTOCO_LOG_TRAINING_COMPILE_JOB_H_
#define LIBTOCO_LOG_TRAINING_COMPILE_JOB_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace toco_log {

struct CompileJob {
  std::vector<std::string> command;
  // Where it runs; empty for our own folder.
  std::string folder = {};
  // Empty if it is not known.
  std::string source = {};

  // The value of its -o, or empty.
  std::string ObjectPath() const;

  // Makes it write `object`, and no other file of its project. Response files
  // are replaced by their words.
  void RedirectTo(const std::string& object);
};

// The entries of a compile_commands.json, in order.
absl::StatusOr<std::vector<CompileJob>> ReadCompileCommands(
    const std::string& path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TRAINING_COMPILE_JOB_H_
