#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_ARGUMENTS_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_ARGUMENTS_H_

#include <string>
#include <string_view>
#include <vector>

namespace toco_log {

// One option with its value, or one input, of a clang command.
struct CompilerArgument {
  // The option, without a value that follows '=' or -o, -x or -M?. Empty for an
  // input. An option that is passed on with -Xclang has its own name here.
  std::string name;
  // The option's value, or the input's path.
  std::string value = {};
  // The argument's words, as they were written.
  std::vector<std::string> words = {};
};

// A command whose response files are expanded.
struct CompilerCommand {
  static CompilerCommand Parse(const std::vector<std::string>& command);

  // The command again, with all changes to the `words` of its arguments.
  std::vector<std::string> Words() const;

  // The last argument with this name, or null.
  const CompilerArgument* Find(std::string_view name) const;

  // The compiler, after any wrappers.
  std::vector<std::string> program;
  std::vector<CompilerArgument> arguments;
};

// Adds `options` after the other options of `command`.
void AppendOptions(const std::vector<std::string>& options,
                   std::vector<std::string>& command);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_COMPILER_ARGUMENTS_H_
