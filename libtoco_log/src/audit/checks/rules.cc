#include "libtoco_log/src/audit/checks/rules.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/lint.h"
#include "libtoco_log/conversion/op_signature.h"
#include "libtoco_log/src/advice/size_remedy.h"
#include "libtoco_log/src/audit/checks/device_rules.h"
#include "libtoco_log/src/audit/checks/runtime_rule.h"
#include "libtoco_log/src/audit/outputs/row_totals.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/conversion/log/op_kinds.h"
#include "libtoco_log/src/model/exposure/exposure.h"
#include "libtoco_log/src/model/layer_names.h"
#include "libtoco_log/src/model/ops/op_globs.h"
#include "libtoco_log/src/model/ops/table_lookup.h"

namespace toco_log {
namespace {

struct UnsafeRow {
  std::string_view op;
  std::string_view effect;

  constexpr std::string_view key() const { return op; }
};

constexpr auto kUnsafeOps = std::to_array<UnsafeRow>({
#include "libtoco_log/src/audit/checks/tables/unsafe_ops.inc"
});

// Visits each tensor that is used, with the op that uses it: none for an input
// or an output of the model.
template <typename Visit>
void ForEachUsedTensor(const Model& model, const Visit& visit) {
  for (const Subgraph& subgraph : model.subgraphs) {
    const auto visit_all = [&](const Indices& indices, std::string_view op) {
      for (const int32_t index : indices) {
        if (index != kOmittedTensor) visit(subgraph.tensors[index], op);
      }
    };
    for (const Operator& op : subgraph.operators) {
      visit_all(op.inputs, model.op_types[op.type].name);
      visit_all(op.outputs, model.op_types[op.type].name);
    }
    visit_all(subgraph.inputs, "");
    visit_all(subgraph.outputs, "");
  }
}

void DescribeModel(const Model& model, AuditRow& row) {
  row.format = ModelFormatName(model.format);
  row.model_size = static_cast<int64_t>(CountOperators(model));
  row.bytes = model.file_bytes;
  if (model.format == ModelFormat::kSavedModel) {
    for (const Tensor& variable : model.variables) {
      row.bytes += std::min(BytesByShape(variable), INT64_MAX - row.bytes);
    }
  }
  // Tensors may share their weights in another file.
  std::set<std::pair<std::string_view, uint64_t>> counted;
  for (const Buffer& buffer : model.buffers) {
    if (!buffer.external_file.empty() &&
        counted.emplace(buffer.external_file, buffer.offset).second)
      row.bytes += std::min(buffer.size, INT64_MAX - row.bytes);
  }
  for (auto& [type, count] : CountOpTypes(model, OpKinds(model)))
    row.ops.push_back(
        {std::move(type.name), type.kind, type.version.value_or(0), count});
  for (const OpType& type : UnusedBuiltins(model))
    row.unused_ops.push_back(
        {type.name, type.kind, type.version.value_or(0), 0});
  row.stored_min_runtime = model.stored_min_runtime;
  MinRuntime runtime = MinRuntimeOf(row);
  runtime.Add(FindRuntimeNeeds(model));
  row.min_runtime = runtime.release;
}

class Checker {
 public:
  Checker(const Policy& policy, const LoadedModel& loaded, AuditRow& row)
      : policy_(policy), loaded_(loaded), model_(loaded.model), row_(row) {}

  // The rules that look at one Model.
  absl::Status CheckModel() {
    if (policy_.max_runtime && IsGraph(model_)) {
      row_.not_checked.emplace_back("max-runtime");
    } else if (policy_.max_runtime) {
      ApplyRuntimeRule(*policy_.max_runtime, model_, row_);
    }
    TOCO_RETURN_IF_ERROR(ApplyDeviceRules(policy_, loaded_, row_));
    for (const OpUsage& use : row_.ops) CheckLists(use);
    CheckBudgets();
    if (policy_.no_dynamic_shapes) CheckShapes();
    if (policy_.lint) CheckLint();
    if (policy_.limits_types()) CheckTypes();
    return absl::OkStatus();
  }

  // Those that look at the whole file, or at the results of the others.
  absl::Status Finish() {
    if (policy_.deny_unsafe) TOCO_RETURN_IF_ERROR(CheckUnsafe());
    if (std::ranges::count(policy_.deny_op, kKerasLambdaOp) > 0) {
      TOCO_ASSIGN_OR_RETURN(const auto node_by_op, FindExposedOps(loaded_));
      const OpUsage lambda = {.op = std::string(kKerasLambdaOp)};
      if (node_by_op.contains(lambda.op)) CheckLists(lambda);
    }
    if (policy_.strict) {
      for (const std::string& rule : row_.not_checked)
        Add(kStrictRule, "", rule,
            "The rule {} could not check all of this model. Convert it if it "
            "is a graph, or run `toco-log check` to see what is left out. "
            "To accept that, waive the rule 'strict' or pass the option "
            "'no-strict'.",
            rule);
    }
    // Several versions of an op, or meta graphs, can give the same finding.
    const auto key = [](const Finding& one) {
      return std::tie(one.rule, one.op, one.detail);
    };
    std::ranges::stable_sort(row_.findings, {}, key);
    const auto repeats = std::ranges::unique(row_.findings, {}, key);
    row_.findings.erase(repeats.begin(), repeats.end());
    return absl::OkStatus();
  }

 private:
  template <typename... Args>
  void Add(std::string_view rule, std::string_view op, std::string_view detail,
           fmt::format_string<Args...> message, Args&&... args) {
    row_.findings.push_back(
        {std::string(rule), std::string(op), std::string(detail),
         fmt::format(message, std::forward<Args>(args)...)});
  }

  void CheckLists(const OpUsage& use) {
    const std::optional<size_t> allowed =
        MatchOp(policy_.allow_op, use.op, use.kind);
    const std::optional<size_t> denied =
        MatchOp(policy_.deny_op, use.op, use.kind);
    if (denied && denied >= allowed) {
      Add("deny-op", use.op, "",
          "{} is denied. Rewrite the layer that has it; `toco-log report` "
          "names it.",
          use.op);
    }
    if (allowed) return;
    if (use.kind == OpKind::kSelect && policy_.no_select_ops) {
      Add("no-select-ops", use.op, "",
          "{} is a select op{}. Rewrite the layer that `toco-log show` names, "
          "or link the Flex delegate and pass the option 'allow-op' for it.",
          use.op, PredictionNote());
    }
    if (use.kind == OpKind::kCustom && policy_.no_custom_ops) {
      Add("no-custom-ops", use.op, "",
          "{} is a custom op{}. Rewrite the layer that `toco-log show` names, "
          "or register its kernel and pass the option 'allow-op' for it.",
          use.op, PredictionNote());
    }
    const bool has_op_rule = !policy_.targets.empty() ||
                             policy_.no_select_ops || policy_.no_custom_ops ||
                             policy_.deny_unsafe || !policy_.deny_op.empty();
    if (policy_.limits_ops() && !has_op_rule) {
      Add("allow-op", use.op, "",
          "{} is not among the allowed ops. Rewrite that layer, or add the op "
          "to the option 'allow-op'.",
          use.op);
    }
  }

  absl::Status CheckUnsafe() {
    TOCO_ASSIGN_OR_RETURN(const auto node_by_op, FindExposedOps(loaded_));
    for (const auto& [op, node] : node_by_op) {
      const UnsafeRow* unsafe = FindRow<kUnsafeOps>(std::string_view(op));
      // Only an exact name allows an unsafe op; a glob could match too much.
      if (unsafe == nullptr || std::ranges::count(policy_.allow_op, op) > 0)
        continue;
      Add("deny-unsafe", op, "",
          "{0} {1}{2}. Do not load this model unless you trust its source; "
          "then take the op out, or pass the option 'allow-op' {0}.",
          op, unsafe->effect, node.empty() ? "" : " (node '" + node + "')");
    }
    return absl::OkStatus();
  }

  void CheckBudgets() {
    if (policy_.max_bytes && row_.bytes > *policy_.max_bytes) {
      Add("max-bytes", "", "",
          "The model has {} bytes, and the limit is {}. {}",
          FormatCount(row_.bytes), FormatCount(*policy_.max_bytes),
          RemedyForSize(loaded_));
    }
    if (policy_.max_ops &&
        std::cmp_greater(row_.model_size, *policy_.max_ops)) {
      Add("max-ops", "", "",
          "The model has {}, and the limit is {}. Make it smaller; `toco-log "
          "show` lists its most frequent ops.",
          Plural(row_.model_size, "operator"), FormatCount(*policy_.max_ops));
    }
  }

  void CheckShapes() {
    const Tensor* first = nullptr;
    bool some_unknown = false;
    const Subgraph& main = model_.subgraphs.front();
    for (const int32_t index : main.inputs) {
      const Tensor& input = main.tensors[index];
      if (first == nullptr && (!input.shape || HasDynamicSize(input.shape)))
        first = &input;
    }
    ForEachUsedTensor(model_, [&](const Tensor& tensor, auto /*op*/) {
      if (first == nullptr && HasDynamicSize(tensor.shape)) first = &tensor;
      some_unknown |= !tensor.shape;
    });
    if (first != nullptr) {
      Add("no-dynamic-shapes", "", "",
          "The tensor '{}' has the shape {}. Fix the size of each input, the "
          "batch too, and convert again.",
          first->name, ShapeText(first->shape));
    } else if (some_unknown) {
      row_.not_checked.emplace_back("no-dynamic-shapes");
    }
  }

  // A baseline compares the detail, so a fault in another layer is a new
  // finding.
  void CheckLint() {
    const absl::StatusOr<Lint> lint = LintModel(loaded_);
    if (!lint.ok() || !lint->not_checked.empty())
      row_.not_checked.emplace_back("lint");
    if (!lint.ok() || lint->verdict().passed()) return;
    const LayerNames names(model_);
    for (const LintProblem& problem : lint->problems) {
      if (!problem.is_error) continue;
      const std::string name = names.Shorten(problem.layer);
      const std::string layer = name.empty()
                                    ? fmt::format("node {}", problem.node)
                                    : "'" + name + "'";
      Add("lint", problem.op, problem.rule + " at " + layer, "{} at {}: {}. {}",
          problem.op, layer, problem.reason, problem.remedy);
    }
  }

  void CheckTypes() {
    std::map<std::pair<ElementType, std::string_view>, const Tensor*> examples;
    bool some_unknown = false;
    ForEachUsedTensor(model_, [&](const Tensor& tensor, std::string_view op) {
      if (std::ranges::count(policy_.allow_type, tensor.type) > 0) return;
      if (tensor.type == ElementType::kUnknown && IsGraph(model_)) {
        some_unknown = true;
        return;
      }
      // An input or an output is reported only if no op has a tensor of its
      // type.
      const auto near = examples.lower_bound({tensor.type, ""});
      if (op.empty() && near != examples.end() &&
          near->first.first == tensor.type)
        return;
      examples.try_emplace({tensor.type, op}, &tensor);
    });
    for (const auto& [place, tensor] : examples) {
      const std::string_view type = ElementTypeName(place.first);
      Add("allow-type", place.second, type,
          "{0} has the {1} tensor '{2}'. Quantize the model in full, with its "
          "inputs and outputs, or add {1} to the option 'allow-type'.",
          place.second.empty() ? "The model" : place.second, type,
          tensor->name);
    }
    if (some_unknown) row_.not_checked.emplace_back("allow-type");
  }

  std::string_view PredictionNote() const {
    return IsGraph(model_) ? " (predicted)" : "";
  }

  const Policy& policy_;
  const LoadedModel& loaded_;
  const Model& model_;
  AuditRow& row_;
};

// The row has each op with its highest count in any meta graph.
absl::Status AuditEveryMetaGraph(const Policy& policy,
                                 const LoadedModel& loaded, AuditRow& row) {
  std::map<std::pair<std::string, OpKind>, int64_t> counts;
  TOCO_RETURN_IF_ERROR(ForEachMetaGraph(loaded.data, [&](Model model) {
    model.file_bytes = loaded.model.file_bytes;
    const LoadedModel graph = {std::move(model), loaded.file, loaded.data,
                               loaded.name};
    AuditRow part;
    DescribeModel(graph.model, part);
    TOCO_RETURN_IF_ERROR(Checker(policy, graph, part).CheckModel());
    row.bytes = std::max(row.bytes, part.bytes);
    for (const OpUsage& use : part.ops) {
      int64_t& count = counts[{use.op, use.kind}];
      count = std::max(count, use.count);
    }
    std::ranges::move(part.findings, std::back_inserter(row.findings));
    for (const std::string& rule : part.not_checked) {
      if (std::ranges::count(row.not_checked, rule) == 0)
        row.not_checked.push_back(rule);
    }
    return absl::OkStatus();
  }));
  row.format = ModelFormatName(loaded.model.format);
  for (const auto& [op, count] : counts) {
    row.ops.push_back({op.first, op.second, 0, count});
    row.model_size += count;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status AuditModel(const Policy& policy, const LoadedModel& loaded,
                        AuditRow& row) {
  const Model& model = loaded.model;
  Checker checker(policy, loaded, row);
  if (model.format == ModelFormat::kSavedModel &&
      (model.meta_graph_count > 1 || model.signatures.empty())) {
    TOCO_RETURN_IF_ERROR(AuditEveryMetaGraph(policy, loaded, row));
  } else {
    DescribeModel(model, row);
    TOCO_RETURN_IF_ERROR(checker.CheckModel());
  }
  return checker.Finish();
}

}  // namespace toco_log
