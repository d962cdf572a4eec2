// The set of files that the process has taken as inputs. InputFile adds each
// file that is read past its head. OutputFile and FileDescriptor::Open refuse
// to write to any of them.

#ifndef LIBTOCO_LOG_SRC_IO_PROTECTED_INPUTS_H_
#define LIBTOCO_LOG_SRC_IO_PROTECTED_INPUTS_H_

#include <string>

#include "absl/status/status.h"
#include "libtoco_log/src/io/input_file.h"

namespace toco_log {

// Inputs are recorded while at least one of these exists, in any thread, and
// are forgotten when the last one is destroyed. Each executable holds one for
// its whole run, and so should a library call that both reads and writes.
class InputProtection {
 public:
  InputProtection();
  InputProtection(const InputProtection&) = delete;
  InputProtection& operator=(const InputProtection&) = delete;
  ~InputProtection();
};

// Records a regular file as an input; anything else is ignored. "-" is standard
// input. Call these for a file that is read later, or not through InputFile.
void ProtectInput(const std::string& path);
void ProtectInput(int descriptor);

// Records each file below `folder` as an input.
void ProtectInputsBelow(const std::string& folder);

// Fails if `path` leads to a recorded input, by any name or link. "-" is
// standard output. Call it to refuse before long work, or before a rename.
absl::Status EnsureOutputIsNotInput(const std::string& path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_PROTECTED_INPUTS_H_
