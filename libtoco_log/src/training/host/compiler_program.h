#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_PROGRAM_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_PROGRAM_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace toco_log {

// The index of the compiler in `command`, which may start with a wrapper such
// as `env`. The command must not be empty.
size_t CompilerIndex(const std::vector<std::string>& command);

// `command` without ccache, sccache, distcc and their like, or our own
// launcher. Those may return a stored object, or compile on another machine. A
// link to one of them that has a compiler's name is replaced by that compiler.
std::vector<std::string> WithoutLaunchers(std::vector<std::string> command,
                                          const std::string& folder);

enum class CompilerFamily : uint8_t { kClang, kGcc, kUnknown };

// Goes by the name of the file that the compiler links to, and starts no
// process.
CompilerFamily FamilyOf(const std::vector<std::string>& command,
                        const std::string& folder);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_PROGRAM_H_
