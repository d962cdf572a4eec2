#include "libtoco_log/src/training/host/compiler_arguments.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/training/host/compiler_program.h"

namespace toco_log {
namespace {

// Options of the driver and of the front end whose value is the next word. One
// that is missing here matters only if its value looks like a source or an
// option.
// clang-format off
constexpr auto kOptionsWithValue = std::to_array<std::string_view>({
    "--config", "--language", "--output", "--param", "--serialize-diagnostics",
    "--sysroot", "-B", "-D", "-F", "-I", "-L", "-MF", "-MJ", "-MQ", "-MT", "-T",
    "-U", "-arch", "-coverage-data-file", "-coverage-notes-file", "-cxx-isystem",
    "-dependency-dot", "-dependency-file", "-diagnostic-log-file", "-dumpdir",
    "-e", "-framework", "-gen-cdb-fragment-path", "-header-include-file",
    "-idirafter", "-iframework", "-imacros", "-include", "-include-pch",
    "-index-store-path", "-iprefix", "-iquote", "-isysroot", "-isystem",
    "-isystem-after", "-ivfsoverlay", "-iwithprefix", "-iwithprefixbefore",
    "-iwithsysroot", "-l", "-load", "-main-file-name", "-mllvm", "-mmlir",
    "-module-dependency-dir", "-o", "-opt-record-file", "-resource-dir",
    "-rpath", "-serialize-diagnostic-file", "-serialize-diagnostics",
    "-split-dwarf-file", "-split-dwarf-output", "-stack-usage-file", "-target",
    "-u", "-working-directory", "-x", "-z"});
// clang-format on

bool TakesNextWord(std::string_view word) {
  // Each of -Xlinker, -Xassembler and so on passes one word to another tool.
  return std::ranges::count(kOptionsWithValue, word) > 0 ||
         (word.starts_with("-X") && word.size() > 2 && !Contains(word, '='));
}

bool PassesToFrontEnd(std::string_view word) {
  return word == "-Xclang" || word == "-Xpreprocessor";
}

// The name and the value of an option that is one word.
std::pair<std::string_view, std::string_view> SplitOption(
    std::string_view word) {
  for (const std::string_view other :
       {"-objcmt-", "-object", "-opt-record-", "-order_file"}) {
    if (word.starts_with(other)) return SplitOnce(word, '=');
  }
  for (const std::string_view name : {"-o", "-x", "-MF", "-MJ", "-MQ", "-MT"}) {
    if (word.starts_with(name)) return {name, word.substr(name.size())};
  }
  return SplitOnce(word, '=');
}

// Removes one option from the front of `words`.
CompilerArgument TakeOption(std::span<const std::string>& words) {
  CompilerArgument argument;
  const auto take = [&] {
    argument.words.push_back(words.front());
    words = words.subspan(1);
    return argument.words.back();
  };
  // Reads `-Xclang WORD` and `-Xclang=WORD` as WORD.
  const auto take_unwrapped = [&] {
    const std::string word = take();
    if (PassesToFrontEnd(word) && !words.empty()) return take();
    return word.starts_with("-Xclang=") ? word.substr(word.find('=') + 1)
                                        : word;
  };
  const std::string option = take_unwrapped();
  if (TakesNextWord(option) && !words.empty()) {
    argument.name = option;
    argument.value = option == argument.words[0] ? take() : take_unwrapped();
  } else if (option.starts_with('-')) {
    const auto [name, value] = SplitOption(option);
    argument.name = name;
    argument.value = value;
  } else {
    // The value of a front-end option that is not known.
    argument.name = "-Xclang";
  }
  if (argument.name == "--output") argument.name = "-o";
  if (argument.name == "--language") argument.name = "-x";
  return argument;
}

}  // namespace

CompilerCommand CompilerCommand::Parse(
    const std::vector<std::string>& command) {
  CompilerCommand parsed;
  if (command.empty()) return parsed;
  std::span<const std::string> words(command);
  const auto program = words.first(CompilerIndex(command) + 1);
  parsed.program.assign(program.begin(), program.end());
  words = words.subspan(program.size());
  bool has_options = true;
  while (!words.empty()) {
    const std::string& word = words.front();
    if (has_options && word.size() > 1 && word.starts_with('-')) {
      has_options = word != "--";
      parsed.arguments.push_back(TakeOption(words));
    } else {
      parsed.arguments.push_back({.name = "", .value = word, .words = {word}});
      words = words.subspan(1);
    }
  }
  return parsed;
}

std::vector<std::string> CompilerCommand::Words() const {
  std::vector<std::string> words = program;
  for (const CompilerArgument& argument : arguments)
    words.insert(words.end(), argument.words.begin(), argument.words.end());
  return words;
}

const CompilerArgument* CompilerCommand::Find(std::string_view name) const {
  const auto last = std::ranges::find(arguments.rbegin(), arguments.rend(),
                                      name, &CompilerArgument::name);
  return last == arguments.rend() ? nullptr : &*last;
}

void AppendOptions(const std::vector<std::string>& options,
                   std::vector<std::string>& command) {
  command.insert(std::ranges::find(command, "--"), options.begin(),
                 options.end());
}

}  // namespace toco_log
