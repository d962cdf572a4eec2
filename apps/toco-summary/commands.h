#ifndef APPS_TOCO_SUMMARY_COMMANDS_H_
#define APPS_TOCO_SUMMARY_COMMANDS_H_

#include "apps/common/command.h"

namespace toco_log::cli {

Action DeclareCheck(Flags& flags);
Action DeclareHistogram(Flags& flags);
Action DeclareLog(Flags& flags);
Action DeclareRepair(Flags& flags);
Action DeclareShow(Flags& flags);
Action DeclareWeights(Flags& flags);

}  // namespace toco_log::cli

#endif  // APPS_TOCO_SUMMARY_COMMANDS_H_
