#ifndef APPS_COMMON_PROGRAM_H_
#define APPS_COMMON_PROGRAM_H_

#include <string>
#include <string_view>

#include "apps/common/command.h"

namespace toco_log::cli {

// All of an executable's main(): parses, runs, and turns an error into one line
// on standard error and an exit status.
int RunProgram(const Program& program, int argc, char** argv);

// Turns each "the option 'name'" of a library message into "--name".
std::string NameFlags(std::string_view message);

// Prints "<program>: <message>" on standard error, by way of NameFlags.
void Report(std::string_view message);

// Prints "<program>: warning: <message>" on standard error.
void Warn(std::string_view message);

// Reports each reason why a gate has not passed.
void ReportReasons(const Verdict& verdict);

}  // namespace toco_log::cli

#endif  // APPS_COMMON_PROGRAM_H_
