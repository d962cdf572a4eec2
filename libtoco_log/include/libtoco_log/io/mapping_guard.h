// Reading a mapped page that its file no longer has raises SIGBUS. These
// functions turn that signal into an error.

#ifndef LIBTOCO_LOG_IO_MAPPING_GUARD_H_
#define LIBTOCO_LOG_IO_MAPPING_GUARD_H_

#include <cstddef>
#include <functional>
#include <string_view>

#include "absl/status/status.h"

namespace toco_log {

// Installs a handler for SIGBUS. Outside of GuardMappedReads, the handler calls
// `give_up` with the file's name. `give_up` must be async-signal-safe, and must
// not return.
void CatchShrinkingFiles(void (*give_up)(std::string_view file));

// Runs `work` to its end. If a file shrinks meanwhile, the lost pages read as
// zeros, and the result is an error whatever `work` returns. Only the calling
// thread is guarded, and no other thread may be reading the same mapping.
absl::Status GuardMappedReads(const std::function<absl::Status()>& work);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_MAPPING_GUARD_H_
