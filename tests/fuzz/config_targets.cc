#include <array>
#include <span>
#include <string_view>

#include "libtoco_log/audit/audit_row.h"
#include "libtoco_log/audit/policy.h"
#include "libtoco_log/audit/row_json.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/conversion/log_reader.h"
#include "libtoco_log/src/audit/checks/baseline.h"
#include "libtoco_log/src/audit/store/glob_set.h"
#include "libtoco_log/src/audit/store/path_globs.h"
#include "libtoco_log/tensor/tensor_spec.h"
#include "libtoco_log/training/output_specs.h"
#include "libtoco_log/training/trajectory.h"
#include "tests/fuzz/support.h"
#include "tests/fuzz/targets.h"

namespace toco_log::test {
namespace {

void FuzzSpecs(std::string_view bytes) {
  if (const auto spec = TensorSpec::FromJson(bytes); spec.ok()) {
    Require(TensorSpec::FromJson(spec->ToJson()) == spec, "a spec reads back");
  }
  if (const auto schema = LogSchema::FromJson(bytes); schema.ok()) {
    Require(LogSchema::FromJson(schema->ToJson()).ok(), "a schema reads back");
  }
  const MemoryFile file(bytes);
  LoadOutputSpecs("", "", file.path()).IgnoreError();
  Policy policy;
  if (ReadPolicy(file.path(), policy).ok())
    GlobSet(policy.exclude).Match(Location::OfFile("a/b.zip!c"));
  Baseline::Read(file.path()).IgnoreError();
  MergeRows({file.path()}).IgnoreError();
  CaptureConfig().Read(file.path()).IgnoreError();
  ParseConversionLog(bytes).IgnoreError();
}

}  // namespace

std::span<const FuzzTarget> ConfigTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"specs", FuzzSpecs},
  });
  return kTargets;
}

}  // namespace toco_log::test
