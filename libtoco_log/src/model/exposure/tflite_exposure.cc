
#include <flatbuffers/flexbuffers.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/exposure/exposure.h"
#include "libtoco_log/src/model/exposure/file_attributes.h"
#include "libtoco_log/src/model/size_budget.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "proto/tensorflow_graph.pb.h"

namespace toco_log {
namespace {

// The options of a select op are a FlexBuffer: [op, serialized NodeDef].
std::string SelectOption(std::string_view options, size_t index) {
  const std::vector<uint8_t> aligned(options.begin(), options.end());
  std::vector<uint8_t> visited;
  if (!flexbuffers::VerifyBuffer(aligned.data(), aligned.size(), &visited))
    return "";
  return flexbuffers::GetRoot(aligned).AsVector()[index].AsString().str();
}

bool OptionsNameNoFile(std::string_view op, std::string_view options) {
  // This also covers a custom op, whose options have no NodeDef.
  if (op == "PrintV2") return !Contains(options, "file://");
  tf::Node node;
  return HasFileAttribute(op) &&
         node.ParseFromString(SelectOption(options, 1)) && node.op() == op &&
         NamesNoFile(node);
}

}  // namespace

absl::StatusOr<ExposedOps> FindExposedTfliteOps(const LoadedModel& loaded) {
  SizeBudget budget(loaded.data.size());
  ExposedOps node_by_op;
  for (const Subgraph& subgraph : loaded.model.subgraphs) {
    for (size_t index = 0; index < subgraph.operators.size(); ++index) {
      const Operator& op = subgraph.operators[index];
      const OpType& type = loaded.model.op_types[op.type];
      // Custom ops count: the converter leaves a TensorFlow op as one if it
      // cannot be a select op.
      if (type.kind == OpKind::kBuiltIn) continue;
      const std::string_view options = loaded.data.view().substr(
          op.custom_options.offset, op.custom_options.size);
      const auto add = [&](std::string_view name) {
        // The runtime reads a name up to its first NUL.
        name = SplitOnce(name, '\0').first;
        if (OptionsNameNoFile(name, options)) return;
        node_by_op.try_emplace(ToValidUtf8(name),
                               OperatorName(subgraph, index));
      };
      TOCO_RETURN_IF_ERROR(budget.Spend(options.size()));
      add(type.name);
      if (type.kind == OpKind::kSelect || type.name == "Flex")
        add(SelectOption(options, 0));
    }
  }
  return node_by_op;
}

}  // namespace toco_log
