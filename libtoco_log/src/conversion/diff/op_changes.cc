#include "libtoco_log/src/conversion/diff/op_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/conversion/log/op_kinds.h"
#include "libtoco_log/src/model/ops/op_tables.h"
#include "libtoco_log/src/model/ops/release.h"

namespace toco_log {
namespace {

struct OpUse {
  int64_t count = 0;
  std::set<std::string_view> kinds;
  // How many operators have each version.
  std::map<int32_t, int64_t> versions;
};

std::string KindsOf(const OpUse& use) { return Join(use.kinds, ", "); }

std::string VersionsOf(const OpUse& use, bool with_counts) {
  std::vector<std::string> parts;
  parts.reserve(use.versions.size());
  for (const auto& [version, count] : use.versions) {
    parts.push_back(with_counts && use.versions.size() > 1
                        ? fmt::format("{} (x{})", version, count)
                        : std::to_string(version));
  }
  return Join(parts, ", ");
}

std::string DescribeUse(const OpUse& use) {
  return use.count == 0 ? "" : fmt::format("{} {}", use.count, KindsOf(use));
}

// The interpreter needs a kernel for a built-in that no operator uses, too. So
// this adds each to `ops` as if one did, and reports those that are new.
void AddUnusedOps(const Both<const ModelOrLog*>& sides, Both<LoggedOps>& ops,
                  ChangeList& changes) {
  std::map<std::string, int32_t> newest_versions;
  for (const size_t side : {0, 1}) {
    for (const OpType& type : UnusedBuiltins(sides[side]->loaded->model)) {
      ops[side].operators.push_back(
          {type.name, type.kind, type.version, "", ""});
      const int32_t version = type.version.value_or(0);
      if (side == 1 && version > newest_versions[type.name])
        changes.Add("unused_op", type.name,
                    {"", fmt::format("version {}", version)},
                    Impact::kBreaking);
    }
    for (const LoggedOperator& op : ops[side].operators) {
      int32_t& newest = newest_versions[op.op];
      newest = std::max(newest, op.version.value_or(0));
    }
  }
}

bool NeedsLaterRelease(const Both<LoggedOps>& ops) {
  const MinRuntime before = MinRuntimeOf(ops[0]);
  const MinRuntime after = MinRuntimeOf(ops[1]);
  return IsEarlierRelease(before.release, after.release) ||
         (after.has_unknown_op && !before.has_unknown_op);
}

}  // namespace

void CompareOps(const Both<LoggedOps>& ops, ChangeList& changes) {
  std::map<std::string_view, Both<OpUse>> uses;
  for (const size_t side : {0, 1}) {
    for (const auto& [op, count] : ops[side].counts) {
      uses[op.first][side].count += count;
      uses[op.first][side].kinds.insert(OpKindName(op.second));
    }
    for (const LoggedOperator& op : ops[side].operators) {
      if (op.version) ++uses[op.op][side].versions[*op.version];
    }
  }
  for (const auto& [op, use] : uses) {
    const auto& [before, after] = use;
    if (before.count == 0 || after.count == 0) {
      const bool is_added = before.count == 0;
      changes.Add(is_added ? "op_added" : "op_removed", op,
                  {DescribeUse(before), DescribeUse(after)},
                  BreakingIf(is_added));
      continue;
    }
    const bool recounted = changes.Add(
        "op_count", op,
        {std::to_string(before.count), std::to_string(after.count)});
    changes.Add("op_kind", op, {KindsOf(before), KindsOf(after)},
                BreakingIf(!std::ranges::includes(before.kinds, after.kinds)));
    if (before.versions.empty() || after.versions.empty()) continue;
    changes.Add("op_version", op,
                {VersionsOf(before, !recounted), VersionsOf(after, !recounted)},
                BreakingIf(after.versions.rbegin()->first >
                           before.versions.rbegin()->first));
  }
}

void CompareRuntimes(const Both<const ModelOrLog*>& sides,
                     const Both<LoggedOps>& ops, ChangeList& changes) {
  if (ops[0].written_by_toco || ops[1].written_by_toco) {
    changes.Skip("the runtime: TOCO's log does not tell it", Impact::kBreaking);
    return;
  }
  if (ops[0].of_graph != ops[1].of_graph) {
    changes.Skip("the runtime: a TensorFlow graph has none", Impact::kBreaking);
    return;
  }
  Both<LoggedOps> needed = ops;
  if (sides[0]->loaded && sides[1]->loaded) {
    const uint32_t before = sides[0]->loaded->model.schema_version;
    const uint32_t after = sides[1]->loaded->model.schema_version;
    constexpr uint32_t kSchemaOfEveryRuntime = 3;
    changes.Add("schema", "", {std::to_string(before), std::to_string(after)},
                BreakingIf(after != kSchemaOfEveryRuntime));
    AddUnusedOps(sides, needed, changes);
  }
  if (!changes.Add("runtime", "",
                   {DescribeRuntime(needed[0]).value_or(""),
                    DescribeRuntime(needed[1]).value_or("")},
                   BreakingIf(NeedsLaterRelease(needed)))) {
    changes.Add(
        "stored_runtime", "",
        {sides[0]->log.tf_lite_version(), sides[1]->log.tf_lite_version()});
  }
}

void CompareOperands(const Both<LoggedOps>& ops, ChangeList& changes) {
  using Row = std::tuple<std::string_view, std::string_view, std::string_view>;
  Both<std::vector<Row>> rows;
  for (const size_t side : {0, 1}) {
    for (const LoggedOperator& op : ops[side].operators)
      rows[side].emplace_back(op.op, op.inputs, op.outputs);
  }
  if (rows[0] == rows[1]) return;
  Both<std::vector<Row>> unmatched;
  for (const size_t side : {0, 1}) std::ranges::sort(rows[side]);
  Both<std::string> example;
  for (const size_t side : {0, 1}) {
    std::ranges::set_difference(rows[side], rows[1 - side],
                                std::back_inserter(unmatched[side]));
    if (unmatched[side].empty()) continue;
    const auto& [op, inputs, outputs] = unmatched[side].front();
    example[side] = fmt::format("{}: {} to {}", op, DescribeTensors(inputs),
                                DescribeTensors(outputs));
  }
  const std::string subject = fmt::format(
      "shapes or types at {} of the ops, such as", unmatched[1].size());
  if (!changes.Add("tensors", subject, example))
    changes.Add("wiring", "the order of the ops", {"", "changed"});
}

}  // namespace toco_log
