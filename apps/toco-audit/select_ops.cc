#include <set>
#include <string>

#include "apps/toco-audit/commands.h"
#include "apps/toco-audit/store_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/text/json.h"

namespace toco_log::cli {
namespace {

struct SelectOpsFlags {
  StoreFlags store;
  Output output;
};

absl::StatusOr<ExitStatus> ListSelectOps(const SelectOpsFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(
      const std::vector<OpUsage> ops,
      flags.store.GatherOps(flags.output, /*takes_graphs=*/true));
  std::set<std::string> names;
  for (const OpUsage& use : ops) {
    if (use.kind == OpKind::kSelect) names.insert(use.op);
  }
  return flags.output.Write(JsonLine(names));
}

}  // namespace

void DeclareSelectOps(Flags& flags) {
  auto* values = flags.SetAction(ListSelectOps);
  values->store.Declare(flags);
  values->output.Declare(flags, {Format::kJson});
}

}  // namespace toco_log::cli
