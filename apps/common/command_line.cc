#include "apps/common/command_line.h"

#include <fmt/format.h>
#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "apps/common/help.h"
#include "apps/common/manual.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/suggest.h"
#include "libtoco_log/src/io/protected_inputs.h"

namespace toco_log::cli {
namespace {

Action PrintAction(std::string text) {
  return [text = std::move(text)] { return Output().Write(text); };
}

absl::StatusOr<Action> Generate(const Program& program,
                                const std::string& kind) {
  if (kind == "man") return PrintAction(ManPage(program));
  if (kind == "bash") return PrintAction(BashCompletion(program));
  if (kind == "zsh") return PrintAction(ZshCompletion(program));
  return InvalidError("--generate: '{}' is not one of man, bash, zsh", kind);
}

void SetFlag(const Flag& flag, const std::string& value) {
  // An input may be opened only after the output, so it is protected now.
  if (flag.names_input) ProtectInput(value);
  flag.set(value);
}

void AddFlag(const Flag& flag, CLI::App& app) {
  if (flag.value_name.empty() && flag.names.starts_with('-')) {
    app.add_flag_callback(
        flag.names, [&flag] { flag.set(""); }, flag.help);
    return;
  }
  // Not a typed option: those would split a value such as "[a,b]".
  CLI::Option* option = app.add_option(
      flag.names,
      [&flag](const CLI::results_t& values) {
        if (flag.repeats) {
          for (const std::string& value : values) SetFlag(flag, value);
          return true;
        }
        const auto other =
            std::ranges::adjacent_find(values, std::not_equal_to());
        if (other != values.end())
          throw CLI::ValidationError(fmt::format(
              "{} takes one value, but was given '{}' and '{}'",
              flag.names.substr(flag.names.find(',') + 1), other[0], other[1]));
        SetFlag(flag, values.front());
        return true;
      },
      flag.help);
  option->required(flag.required);
  if (!option->nonpositional()) {
    // TakeFurtherArguments gets any further values, for the same reason.
    app.allow_extras(flag.repeats);
  } else {
    option->take_all();
  }
  if (flag.choices.empty()) return;
  option->check([&flag](const std::string& value) -> std::string {
    if (std::ranges::find(flag.choices, value) != flag.choices.end()) return "";
    return fmt::format("'{}' is not one of {}", value,
                       Join(flag.choices, ", "));
  });
}

// Removes the arguments after "--", so that CLI11 cannot parse them as options.
// Returns whether there were any.
bool TakeWrappedCommand(const Flag& flag, std::vector<std::string>& arguments) {
  const auto mark = std::ranges::find(arguments, "--");
  if (mark == arguments.end()) return false;
  std::for_each(mark + 1, arguments.end(), flag.set);
  const bool has_words = mark + 1 != arguments.end();
  arguments.erase(mark, arguments.end());
  return has_words;
}

// The command that a first argument was probably meant to be, unless it is a
// file.
std::string SuggestCommand(const Program& program, const std::string& word) {
  if (word.starts_with('-') || access(word.c_str(), F_OK) == 0) return "";
  std::vector<std::string> names;
  for (const Command& command : program.commands.subspan(1)) {
    names.emplace_back(command.name);
  }
  return Suggest(word, names);
}

std::string DescribeExtra(const CLI::App& app, const std::string& extra) {
  if (extra.size() < 2 || !extra.starts_with('-')) {
    return fmt::format("unexpected argument '{}'", extra);
  }
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      names.push_back("--" + name);
    }
  }
  const std::string name = extra.substr(0, extra.find('='));
  return fmt::format("unknown option '{}'{}", name, Suggest(name, names));
}

// Passes the arguments that CLI11 did not parse to the repeating positional
// flag. Returns the first unexpected argument, if there is one.
std::optional<std::string> TakeFurtherArguments(const CLI::App& app,
                                                const Flags& flags) {
  const auto flag = std::ranges::find_if(flags.list(), [](const Flag& one) {
    return one.repeats && !one.names.starts_with('-');
  });
  bool options_ended = false;
  for (const std::string& word : app.remaining()) {
    if (!options_ended && word == "--") {
      options_ended = true;
    } else if (flag == flags.list().end() ||
               (!options_ended && word.size() > 1 && word.starts_with('-'))) {
      return word;
    } else {
      SetFlag(*flag, word);
    }
  }
  return std::nullopt;
}

void WarnOfIgnoredFlags(const CLI::App& app, const Flags& flags) {
  for (const auto& [names, situation, condition] : flags.ignored()) {
    for (const std::string& name : names) {
      if (app.count(name) > 0 && condition())
        Warn(fmt::format("{} has no effect {}", name, situation));
    }
  }
}

}  // namespace

absl::StatusOr<Action> ParseCommandLine(const Program& program,
                                        std::vector<std::string> arguments) {
  if (arguments.size() == 2 && arguments[0] == "--generate")
    return Generate(program, arguments[1]);
  const Command* command = &program.commands.front();
  std::string invocation(program.name);
  if (!arguments.empty() && !arguments.front().empty()) {
    const std::string& word = arguments.front();
    const auto named =
        std::ranges::find(program.commands, word, &Command::name);
    if (named != program.commands.end()) {
      command = &*named;
      invocation += " " + word;
      arguments.erase(arguments.begin());
    } else if (const auto hint = SuggestCommand(program, word); !hint.empty()) {
      return InvalidError("'{}' is neither a file nor a command{}", word, hint);
    }
  }

  Flags flags;
  if (command->declare != nullptr) command->declare(flags);
  CLI::App app(std::string(command->summary), invocation);
  app.set_help_flag("-h,--help");
  app.set_version_flag("--version",
                       fmt::format("{} {}\n", program.name, TOCO_LOG_VERSION));
  bool lacks_command = false;
  for (const Flag& flag : flags.list()) {
    if (flag.names != kWrappedCommand) {
      AddFlag(flag, app);
    } else if (!TakeWrappedCommand(flag, arguments)) {
      lacks_command = flag.required;
    }
  }

  const auto usage_error = [&](std::string_view cause) {
    return InvalidError("{}; see '{} --help'", cause, invocation);
  };
  try {
    // CLI11 takes its arguments from the back.
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return PrintAction(HelpText(program, *command, flags));
  } catch (const CLI::CallForVersion& version) {
    return PrintAction(version.what());
  } catch (const CLI::ParseError& error) {
    std::vector<std::string> extras = app.remaining();
    std::erase(extras, "--");
    return usage_error(extras.empty() ? error.what()
                                      : DescribeExtra(app, extras.front()));
  }
  if (const auto extra = TakeFurtherArguments(app, flags)) {
    return usage_error(DescribeExtra(app, *extra));
  }
  if (!flags.action()) return usage_error("no command was given");
  if (lacks_command) return usage_error("a command must follow '--'");
  WarnOfIgnoredFlags(app, flags);
  return flags.action();
}

}  // namespace toco_log::cli
