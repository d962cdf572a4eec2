// Touching a mapped page that its file no longer has raises SIGBUS. These turn
// that into an error.

#ifndef LIBTOCO_LOG_IO_MAPPING_GUARD_H_
#define LIBTOCO_LOG_IO_MAPPING_GUARD_H_

#include <cstddef>
#include <functional>
#include <string_view>

#include "absl/status/status.h"

namespace toco_log {

// Installs a handler for SIGBUS. Outside of GuardMappedReads, it calls
// `give_up` with the file's name and kShrankCause, in a signal handler. That
// must not return.
void CatchShrinkingFiles(void (*give_up)(std::string_view file));

inline constexpr std::string_view kShrankCause =
    "it shrank, or its disk failed, while it was being read";

// Runs `work`, and gives an error in its place if a file shrinks under it. Its
// destructors do not run then, so it must hold no lock and start no thread.
absl::Status GuardMappedReads(const std::function<absl::Status()>& work);

// While it lives, the handler knows the name of the file behind `bytes`.
class MappingName {
 public:
  MappingName(std::string_view bytes, std::string_view name);
  MappingName(const MappingName&) = delete;
  MappingName& operator=(const MappingName&) = delete;
  ~MappingName();

 private:
  size_t slot_ = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_MAPPING_GUARD_H_
