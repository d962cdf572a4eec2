#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_PROJECT_HOST_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_PROJECT_HOST_H_

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/progress.h"
#include "libtoco_log/src/training/host/command_traits.h"
#include "libtoco_log/training/compile_job.h"
#include "libtoco_log/training/compiler_host.h"

namespace toco_log {

struct ProjectOptions {
  // If not empty, this replaces the compiler of each job's command.
  std::vector<std::string> compiler;
  size_t threads = 1;
  // Counts files.
  ProgressCallback progress;
};

// What became of one entry of a project.
struct HostedEntry {
  // Among the project's entries.
  size_t index = 0;
  // Before its outputs were redirected.
  CompileJob job = {};
  CommandTraits traits = {};
  // An assembly source or a precompiled header has nothing to decide, and is
  // not compiled.
  bool is_skipped = false;
  absl::StatusOr<HostedCompilation> result = HostedCompilation();

  bool has_failed() const { return !result.ok() || result->exit_status != 0; }
  // Call this only if has_failed().
  std::string DescribeFailure() const;
};

// Hosts each job, with all its outputs in a temporary folder, and visits the
// results in job order. An Interruption() ends it early.
absl::Status HostProject(
    std::vector<CompileJob> jobs, const HostOptions& host,
    const ProjectOptions& project,
    const std::function<absl::Status(HostedEntry&)>& visit);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_PROJECT_HOST_H_
