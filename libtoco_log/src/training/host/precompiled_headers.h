#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_PRECOMPILED_HEADERS_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_PRECOMPILED_HEADERS_H_

#include <string>
#include <vector>

#include "libtoco_log/training/compile_job.h"

namespace toco_log {

// Makes the jobs of a project independent of its own precompiled headers, which
// may be absent or stale. Each job that makes one for another job is redirected
// into `folder`, and its users follow. Returns those jobs, to be run first and
// in order.
std::vector<CompileJob> MovePrecompiledHeaders(const std::string& folder,
                                               std::vector<CompileJob>& jobs);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_PRECOMPILED_HEADERS_H_
