#include "libtoco_log/src/training/policy/advisor_features.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

constexpr std::string_view kInlinerIntegers =
    "sroa_savings sroa_losses load_elimination call_penalty "
    "call_argument_setup load_relative_intrinsic lowered_call_arg_setup "
    "indirect_call_penalty jump_table_penalty case_cluster_penalty "
    "switch_default_dest_penalty switch_penalty "
    "unsimplified_common_instructions num_loops dead_blocks "
    "simplified_instructions constant_args constant_offset_ptr_args "
    "callsite_cost cold_cc_penalty last_call_to_static_bonus "
    "is_multiple_blocks nested_inlines nested_inline_cost_estimate threshold "
    "callee_basic_block_count callsite_height node_count nr_ctant_params "
    "cost_estimate edge_count caller_users "
    "caller_conditionally_executed_blocks caller_basic_block_count "
    "callee_conditionally_executed_blocks callee_users "
    "is_callee_avail_external is_caller_avail_external inlining_default";

// These have an element for each candidate for eviction.
constexpr int64_t kEvictionCandidates = 33;
constexpr std::string_view kCandidateIntegers =
    "mask is_free is_hint is_local max_stage min_stage";
constexpr std::string_view kCandidateFloats =
    "nr_urgent nr_broken_hints nr_rematerializable nr_defs_and_uses "
    "weighed_reads_by_max weighed_writes_by_max weighed_read_writes_by_max "
    "weighed_indvars_by_max hint_weights_by_max start_bb_freq_by_max "
    "end_bb_freq_by_max hottest_bb_freq_by_max liverange_size use_def_density";

}  // namespace

LogSchema AdvisorSchema(Advisor advisor) {
  LogSchema schema;
  schema.advice = *TensorSpec::Create(std::string(DecisionName(advisor)),
                                      ElementType::kInt64, {1});
  const auto add = [&](std::string_view names, ElementType type,
                       const std::vector<int64_t>& shape) {
    for (const std::string_view name : Split(names, ' '))
      schema.features.push_back(
          *TensorSpec::Create(std::string(name), type, shape));
  };
  if (advisor == Advisor::kInliner) {
    add(kInlinerIntegers, ElementType::kInt64, {1});
  } else {
    add(kCandidateIntegers, ElementType::kInt64, {1, kEvictionCandidates});
    add(kCandidateFloats, ElementType::kFloat32, {1, kEvictionCandidates});
    add("progress", ElementType::kFloat32, {1});
  }
  return schema;
}

}  // namespace toco_log
