#include "apps/common/manual.h"

#include <fmt/format.h>

#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log::cli {
namespace {

// Clears each `set`, whose target is destroyed with the action.
std::vector<Flag> FlagsOf(const Command& command) {
  Flags flags;
  if (command.declare != nullptr) command.declare(flags);
  std::vector<Flag> list = flags.list();
  for (Flag& flag : list) flag.set = nullptr;
  for (const auto& [names, help] : {std::pair("-h,--help", "Print the help"),
                                    {"--version", "Print the version"}}) {
    list.emplace_back().names = names;
    list.back().help = help;
  }
  return list;
}

bool IsOption(const Flag& flag) { return flag.names.starts_with('-'); }

// The literal choices of a flag: "daily hourly" for "daily|hourly|SIZE".
std::string WordsOf(const Flag& flag) {
  std::vector<std::string_view> words = Split(flag.value_name, '|');
  std::erase_if(words, [](std::string_view word) {
    return !absl::ascii_islower(word.front());
  });
  return Join(words, " ");
}

std::string Roff(std::string_view text) {
  return "\\&" +
         absl::StrReplaceAll(
             std::string(text),
             {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"\n", "\n\\&"}});
}

std::string ManSection(const Command& command, const std::vector<Flag>& flags) {
  std::string text = Roff(command.summary) + ".\n";
  for (const Flag& flag : flags) {
    if (command.declare == nullptr ||
        (!command.name.empty() &&
         (flag.names == "-h,--help" || flag.names == "--version")))
      continue;
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                        Roff(absl::StrReplaceAll(flag.names, {{",", ", "}})),
                        Roff(flag.value_name), Roff(flag.help));
  }
  return text + fmt::format(".PP\n.EX\n{}\n.EE\n", Roff(command.examples));
}

std::string Synopsis(const Program& program, const Command& command,
                     const std::vector<Flag>& flags) {
  std::string arguments = "[OPTION...]";
  for (const Flag& flag : flags) {
    if (IsOption(flag)) continue;
    const std::string word = (flag.names == kWrappedCommand ? "-- " : "") +
                             flag.names + (flag.repeats ? "..." : "");
    arguments += flag.required ? " " + word : " [" + word + "]";
  }
  std::string name(program.name);
  if (!command.name.empty()) name += fmt::format(" {}", command.name);
  return fmt::format("\\fB{}\\fR {}\n.br\n", Roff(name), Roff(arguments));
}

std::string FunctionName(const Program& program) {
  return "_" + absl::StrReplaceAll(std::string(program.name), {{"-", "_"}});
}

// An arm of a shell's `case` for each command. The one without a name comes
// last.
std::string CaseArms(const Program& program,
                     std::string (*body)(const std::vector<Flag>&)) {
  std::string text;
  for (const Command& command : program.commands.subspan(1))
    text += fmt::format("    {})\n{}      ;;\n", command.name,
                        body(FlagsOf(command)));
  return text + fmt::format("    *)\n{}      ;;\n",
                            body(FlagsOf(program.commands.front())));
}

std::string BashArm(const std::vector<Flag>& flags) {
  std::string options;
  std::string values;
  for (const Flag& flag : flags) {
    if (!IsOption(flag)) continue;
    options += " " + absl::StrReplaceAll(flag.names, {{",", " "}});
    if (WordsOf(flag).empty()) continue;
    values += fmt::format("      case $3 in {}) words='{}' ;; esac\n",
                          absl::StrReplaceAll(flag.names, {{",", "|"}}),
                          WordsOf(flag));
  }
  return fmt::format("      [[ $2 != -* ]] || words='{}'\n{}",
                     options.substr(1), values);
}

std::string ZshQuoted(std::string_view text) {
  return absl::StrReplaceAll(
      std::string(text),
      {{"'", "'\\''"}, {"[", "\\["}, {"]", "\\]"}, {":", "\\:"}});
}

std::string ZshArm(const std::vector<Flag>& flags) {
  std::string text = "      _arguments -S";
  for (const Flag& flag : flags) {
    if (!IsOption(flag)) continue;
    const std::string words = WordsOf(flag);
    std::string value;
    if (!flag.value_name.empty())
      value = fmt::format(":{}:{}", ZshQuoted(flag.value_name),
                          words.empty() ? "_files" : "(" + words + ")");
    for (const std::string_view name : Split(flag.names, ','))
      text += fmt::format(" \\\n        '*{}[{}]{}'", name,
                          ZshQuoted(flag.help), value);
  }
  return text + " \\\n        '*:file:_files'\n";
}

}  // namespace

std::string ManPage(const Program& program) {
  std::string synopsis;
  std::string commands;
  for (const Command& command : program.commands) {
    const std::vector<Flag> flags = FlagsOf(command);
    if (command.declare != nullptr)
      synopsis += Synopsis(program, command, flags);
    if (!command.name.empty()) commands += ".SS " + Roff(command.name) + "\n";
    commands += ManSection(command, flags);
  }
  return fmt::format(R"(.TH {0} 1 "" "toco-log {1}"
.nh
.ad l
.SH NAME
{2} \- {3}
.SH SYNOPSIS
{4}.SH DESCRIPTION
{5}.SH EXIT STATUS
0 if all is fine, 1 for a finding, and 2 for bad usage, input or output.
One that runs a COMMAND exits as that did.
.SH SEE ALSO
The whole manual is in share/doc/toco\-log.
)",
                     absl::AsciiStrToUpper(std::string(program.name)),
                     TOCO_LOG_VERSION, program.name,
                     program.commands.front().summary, synopsis, commands);
}

std::string BashCompletion(const Program& program) {
  std::string names;
  for (const Command& command : program.commands.subspan(1))
    names += fmt::format(" {}", command.name);
  return fmt::format(R"sh({0}() {{
  local words=
  case ${{COMP_WORDS[1]}} in
{1}  esac
  if ((COMP_CWORD == 1)); then words+='{2}'; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F {0} {3}
)sh",
                     FunctionName(program), CaseArms(program, BashArm), names,
                     program.name);
}

std::string ZshCompletion(const Program& program) {
  std::string names;
  for (const Command& command : program.commands.subspan(1))
    names +=
        fmt::format("\n  '{}:{}'", command.name, ZshQuoted(command.summary));
  return fmt::format(R"sh(#compdef {0}
local -a subcommands=({1}
)
local subcommand=$words[2]
if ((CURRENT == 2)); then
  subcommand=
  _describe command subcommands
elif ((${{subcommands[(I)${{(b)subcommand}}:*]}})); then
  shift words
  ((CURRENT--))
fi
case $subcommand in
{2}esac
)sh",
                     program.name, names, CaseArms(program, ZshArm));
}

}  // namespace toco_log::cli
