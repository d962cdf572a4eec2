// Generates a program's man page and shell completions from its commands.

#ifndef APPS_COMMON_MANUAL_H_
#define APPS_COMMON_MANUAL_H_

#include <string>

#include "apps/common/command.h"

namespace toco_log::cli {

// A man page in roff, for section 1.
std::string ManPage(const Program& program);

std::string BashCompletion(const Program& program);
std::string ZshCompletion(const Program& program);

}  // namespace toco_log::cli

#endif  // APPS_COMMON_MANUAL_H_
