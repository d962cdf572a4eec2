#include <string>
#include <utility>
#include <vector>

#include "apps/toco-audit/commands.h"
#include "apps/toco-audit/row_writer.h"
#include "libtoco_log/audit/row_json.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/outputs/row_totals.h"

namespace toco_log::cli {
namespace {

struct MergeFlags {
  std::vector<std::string> paths;
  RowWriter writer;
};

absl::StatusOr<ExitStatus> Merge(MergeFlags& flags) {
  TOCO_RETURN_IF_ERROR(flags.writer.Start());
  TOCO_ASSIGN_OR_RETURN(std::vector<AuditRow> rows, MergeRows(flags.paths));
  if (rows.empty()) return InvalidError("no model found in any of the results");
  for (AuditRow& row : rows) {
    if (MayUseOp(row, flags.writer.uses())) {
      TOCO_RETURN_IF_ERROR(flags.writer.Add(std::move(row)));
    } else {
      flags.writer.CountLeftOut();
    }
  }
  return flags.writer.Finish();
}

}  // namespace

void DeclareMerge(Flags& flags) {
  auto* values = flags.SetAction(Merge);
  flags.Arguments("RESULT", values->paths, "Audit results in jsonl format")
      .required = true;
  values->writer.Declare(flags, Format::kJsonl);
}

}  // namespace toco_log::cli
