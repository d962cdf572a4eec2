// What the commands that read runs share.

#ifndef APPS_TOCO_SUMMARY_RUN_FLAGS_H_
#define APPS_TOCO_SUMMARY_RUN_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "apps/common/command.h"
#include "libtoco_log/src/summary/runs/run_reader.h"
#include "libtoco_log/summary/event_reader.h"

namespace toco_log::cli {

// Declares PATH, --run and --all-points.
void DeclareRunFlags(Flags& flags, RunQuery& query);

// Warns of the first few problems. Any problem is a finding.
Verdict ReportProblems(const EventProblems& problems);

}  // namespace toco_log::cli

#endif  // APPS_TOCO_SUMMARY_RUN_FLAGS_H_
