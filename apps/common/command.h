// How an executable describes itself: a table of commands, each with its flags.

#ifndef APPS_COMMON_COMMAND_H_
#define APPS_COMMON_COMMAND_H_

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/exit_status.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log::cli {

// Runs a command once its flags are set. An error is printed, and exits with 2.
using Action = std::function<absl::StatusOr<ExitStatus>()>;

inline constexpr std::string_view kWrappedCommand = "COMMAND";

struct Flag {
  // "-o,--output", or an upper-case word for a positional argument.
  std::string names;
  // Stands for the value in --help. Empty for a switch or a positional one.
  std::string value_name;
  std::string help;
  // If not empty, the only values allowed.
  std::vector<std::string> choices = {};
  bool required = false;
  // If set, `set` is called for each value. Otherwise a second, different value
  // is an error.
  bool repeats = false;
  // The value is a file to read, which no output may replace. Positional
  // arguments have this set.
  bool names_input = false;
  std::function<void(const std::string& value)> set;
};

struct IgnoredFlags {
  std::vector<std::string> names;
  std::string situation;
  std::function<bool()> condition;
};

// Collects the flags of one command. Each target must outlive the action, and
// keeps its value unless the flag is given.
class Flags {
 public:
  template <typename Value>
  using Choices = std::vector<std::pair<std::string, Value>>;

  // Makes `run` the command's action, and returns the struct that it will get.
  // The action owns that struct.
  template <typename Values>
  auto* SetAction(absl::StatusOr<ExitStatus> (*run)(Values&)) {
    const auto values = std::make_shared<std::remove_const_t<Values>>();
    action_ = [run, values] { return run(*values); };
    return values.get();
  }

  // `Target` is a string, or an optional one.
  template <typename Target>
  Flag& Text(std::string names, std::string value_name, Target& target,
             std::string help) {
    return Add(std::move(names), std::move(value_name), std::move(help),
               [&target](const std::string& value) { target = value; });
  }

  template <typename Target>
  void RequiredText(const char* names, const char* value_name, Target& target,
                    const char* help) {
    Text(names, value_name, target, help).required = true;
  }
  template <typename Target>
  void InputPath(const char* names, const char* value_name, Target& target,
                 const char* help) {
    Text(names, value_name, target, help).names_input = true;
  }

  // Takes one value each time that it is given.
  Flag& RepeatedText(std::string names, std::string value_name,
                     std::vector<std::string>& target, std::string help) {
    Flag& flag =
        Add(std::move(names), std::move(value_name), std::move(help),
            [&target](const std::string& value) { target.push_back(value); });
    flag.repeats = true;
    return flag;
  }

  // Takes words with commas, and perhaps blanks, between them. It may be given
  // several times.
  void List(std::string names, std::string value_name,
            std::vector<std::string>& target, std::string help) {
    const auto add = [&target](const std::string& value) {
      for (const auto word : Split(value, ','))
        target.emplace_back(TrimBlanks(word));
    };
    Add(std::move(names), std::move(value_name), std::move(help), add).repeats =
        true;
  }

  // Takes any number of positional arguments.
  Flag& Arguments(std::string name, std::vector<std::string>& target,
                  std::string help) {
    return RepeatedText(std::move(name), "", target, std::move(help));
  }

  // Takes everything after "--", unparsed, as a command to run.
  Flag& Wrapped(std::vector<std::string>& target, std::string help) {
    return Arguments(std::string(kWrappedCommand), target, std::move(help));
  }

  // `Target` is a `Value`, or an optional one.
  template <typename Value, typename Target>
  Flag& Choice(std::string names, const Choices<Value>& choices, Target& target,
               std::string help) {
    Flag& flag = Add(std::move(names), "", std::move(help),
                     [&target, choices](const std::string& given) {
                       for (const auto& [word, value] : choices) {
                         if (word == given) target = value;
                       }
                     });
    for (const auto& [word, value] : choices) {
      flag.value_name += flag.choices.empty() ? word : "|" + word;
      flag.choices.push_back(word);
    }
    return flag;
  }

  void Switch(std::string names, bool& target, std::string help) {
    Add(std::move(names), "", std::move(help),
        [&target](const std::string& /*value*/) { target = true; });
  }

  // Warns of each of the flags `names` that was given, if `condition` holds
  // once all flags are set. `situation` ends the sentence "... has no effect".
  void WarnIfIgnored(std::vector<std::string> names, std::string situation,
                     std::function<bool()> condition) {
    ignored_.push_back(
        {std::move(names), std::move(situation), std::move(condition)});
  }

  Flag& Add(std::string names, std::string value_name, std::string help,
            std::function<void(const std::string&)> set) {
    const bool is_positional = !names.starts_with('-');
    return list_.emplace_back(Flag{.names = std::move(names),
                                   .value_name = std::move(value_name),
                                   .help = std::move(help),
                                   .names_input = is_positional,
                                   .set = std::move(set)});
  }

  const Action& action() const { return action_; }
  const std::vector<Flag>& list() const { return list_; }
  const std::vector<IgnoredFlags>& ignored() const { return ignored_; }

 private:
  Action action_;
  std::vector<Flag> list_;
  std::vector<IgnoredFlags> ignored_;
};

struct Command {
  // Empty for the command that runs when none is named.
  std::string_view name;
  std::string_view summary;
  // One command line a line, for --help.
  std::string_view examples;
  // Null if the program does nothing without a named command.
  void (*declare)(Flags& flags);
};

struct Program {
  std::string_view name;
  // The first is the one without a name. Its summary is the program's.
  std::span<const Command> commands;
};

}  // namespace toco_log::cli

#endif  // APPS_COMMON_COMMAND_H_
