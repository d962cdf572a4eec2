#include "libtoco_log/device/device_check.h"

#include <algorithm>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/device/runtime_checks.h"
#include "libtoco_log/src/model/ops/op_globs.h"

namespace toco_log {
namespace {

void SortUnique(std::vector<std::string>& names) {
  std::ranges::sort(names);
  const auto repeats = std::ranges::unique(names);
  names.erase(repeats.begin(), repeats.end());
}

}  // namespace

Verdict DeviceCheck::verdict() const {
  Verdict verdict;
  for (const DeviceProblem& problem : problems) verdict.Fail(problem.reason);
  for (const std::string& op : not_checked)
    verdict.MarkUndecided("No rule covers " + op);
  return verdict;
}

absl::StatusOr<DeviceCheck> CheckDevice(const LoadedModel& loaded,
                                        const CheckOptions& options) {
  const Model& model = loaded.model;
  switch (model.format) {
    case ModelFormat::kGraphDef:
    case ModelFormat::kSavedModel:
    case ModelFormat::kMetaGraph:
      return InvalidError(
          "a TensorFlow graph, not a .tflite model; convert it first");
    case ModelFormat::kTflite:
      break;
  }
  DeviceCheck result;
  result.target = options.target;
  result.nodes = model.subgraphs.front().operators.size();
  OwnOps own;
  for (const OpType& type : model.op_types) {
    own.push_back(MatchOp(options.own_ops, type.name, type.kind).has_value());
    if (own.back()) result.own_ops.push_back(type.name);
  }
  switch (options.target) {
    case Target::kLiteRt:
      CheckLiteRt(loaded, own, result);
      break;
    case Target::kMicro:
      CheckMicro(loaded, own, result);
      break;
    case Target::kGpu:
      CheckGpu(loaded, own, result);
      break;
  }
  SortUnique(result.not_checked);
  SortUnique(result.own_ops);
  return result;
}

}  // namespace toco_log
