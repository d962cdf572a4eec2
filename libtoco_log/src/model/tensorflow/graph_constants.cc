// In a graph, a quantized constant is scaled by the Dequantize op that reads
// it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/model/constant.h"
#include "libtoco_log/src/tensor/tensor_proto.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"
#include "libtoco_log/tensor/shape.h"
#include "proto/tensorflow_tensor.pb.h"

namespace toco_log {
namespace {

// What Dequantize does to `type` for the range from `low` to `high`.
Scaling::Group DequantizeGroup(const Node& node, ElementType type, double low,
                               double high) {
  const double steps = std::ldexp(1, ElementBits(type)) - 1;
  const bool is_signed =
      type != ElementType::kQuint8 && type != ElementType::kQuint16;
  const double lowest = is_signed ? -(steps + 1) / 2 : 0;
  const std::string_view mode = node.Find("mode").value_or("MIN_COMBINED");
  if (mode == "SCALED") {
    const double upward = high / (lowest + steps);
    const double bottom =
        lowest + (node.Find("narrow_range") == "true" ? 1 : 0);
    return {.scale = is_signed ? std::max(low / bottom, upward) : upward};
  }
  const double scale = (high - low) / steps;
  const bool snaps_to_zero = mode == "MIN_FIRST" && scale != 0;
  return {scale, lowest, snaps_to_zero ? std::round(low / scale) * scale : low};
}

class GraphConstants {
 public:
  explicit GraphConstants(const LoadedModel& loaded) : loaded_(loaded) {
    const Model& model = loaded.model;
    for (size_t subgraph = 0; subgraph < model.subgraphs.size(); ++subgraph) {
      for (size_t index = 0;
           const Operator& op : model.subgraphs[subgraph].operators) {
        if (model.op_types[op.type].name == "Dequantize" &&
            op.inputs.size() == 3)
          dequantizers_.emplace(std::pair(subgraph, op.inputs[0]), index);
        ++index;
      }
    }
  }

  absl::StatusOr<Constant> operator()(size_t subgraph, int32_t index) const {
    const Subgraph& graph = loaded_.model.subgraphs[subgraph];
    TOCO_ASSIGN_OR_RETURN(Constant constant, ReadStored(graph, index));
    if (!ElementTypeName(constant.type).starts_with('q')) return constant;
    constant.scaling = ReadScaling(subgraph, index, constant);
    return constant;
  }

 private:
  absl::StatusOr<Constant> ReadStored(const Subgraph& graph,
                                      int32_t index) const {
    if (index == kOmittedTensor || !graph.tensors[index].buffer)
      return InvalidError("its range is not constant");
    const Buffer& buffer = loaded_.model.buffers[*graph.tensors[index].buffer];
    tf::Tensor proto;
    const auto wire =
        CheckedSlice(loaded_.data.view(), buffer.offset, buffer.size);
    TOCO_RETURN_IF_ERROR(
        DecodeProto(wire.value_or(""), ProtoEncoding::kBinary, proto));
    loaded_.data.ReleasePages(0, buffer.offset);
    TOCO_ASSIGN_OR_RETURN(ProtoValues values, ValuesOfProto(proto));
    Constant constant;
    constant.type = values.type;
    constant.count = values.elements.size() * 8 / ElementBits(values.type);
    constant.implied_count = values.repeats;
    if (values.repeats > 0)
      constant.implied_value =
          RealAt(values.type, values.elements, constant.count - 1);
    constant.elements = Bytes(std::move(values.elements));
    return constant;
  }

  absl::StatusOr<Scaling> ReadScaling(size_t subgraph, int32_t tensor,
                                      const Constant& constant) const {
    const auto op = dequantizers_.find({subgraph, tensor});
    if (op == dequantizers_.end())
      return InvalidError(
          "it is quantized, but no Dequantize op gives its range");
    const Subgraph& graph = loaded_.model.subgraphs[subgraph];
    const Node& node = graph.nodes[op->second];
    const Indices& inputs = graph.operators[op->second].inputs;
    TOCO_ASSIGN_OR_RETURN(const Constant lows, ReadStored(graph, inputs[1]));
    TOCO_ASSIGN_OR_RETURN(const Constant highs, ReadStored(graph, inputs[2]));
    const uint64_t groups = lows.count + lows.implied_count;
    if (groups == 0 || groups != highs.count + highs.implied_count ||
        groups > constant.count || (groups > 1 && constant.implied_count > 0)) {
      return InvalidError("its range does not fit its stored values");
    }
    const auto bound_at = [](const Constant& bounds, uint64_t index) {
      return RealAt(bounds.type, bounds.elements.view(),
                    std::min(index, bounds.count - 1));
    };
    Scaling scaling;
    for (uint64_t index = 0; index < groups; ++index) {
      scaling.groups.push_back(DequantizeGroup(
          node, constant.type, bound_at(lows, index), bound_at(highs, index)));
    }
    const auto axis = ParseNumber<int64_t>(node.Find("axis").value_or(""));
    TOCO_RETURN_IF_ERROR(scaling.AssignToAxis(
        graph.tensors[tensor].shape.value_or(Shape{-1}), axis.value_or(-1)));
    return scaling;
  }

  const LoadedModel& loaded_;
  // The index of the op, by the subgraph and the tensor that it reads.
  std::map<std::pair<size_t, int32_t>, size_t> dequantizers_;
};

}  // namespace

ConstantReader MakeGraphConstantReader(const LoadedModel& loaded) {
  return GraphConstants(loaded);
}

}  // namespace toco_log
