// Converts TensorFlow's attributes for a Model. For the graph reader only.

#ifndef LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_ATTRIBUTES_H_
#define LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_ATTRIBUTES_H_

#include <optional>
#include <string_view>
#include <vector>

#include "libtoco_log/model/model.h"
#include "libtoco_log/src/model/ops/op_definition.h"
#include "proto/tensorflow_graph.pb.h"

namespace toco_log {

using AttrList = google::protobuf::RepeatedPtrField<tf::Attr>;

// An empty value if there is none.
const tf::AttrValue& FindAttr(const AttrList& attrs, std::string_view name);

std::optional<Shape> ToShape(const tf::TensorShape& shape);

void SetType(ElementType type, Tensor& tensor);
void SetType(tf::DataType type, Tensor& tensor);

// `definition` may be null.
Node ToNode(const tf::Node& node, const OpDefinition* definition);

OpDefinition ToDefinition(const tf::OpDef& op);

// The functions that the attributes of `node` name, in order of attribute name.
std::vector<std::string_view> NamedFunctions(const tf::Node& node);

// The values of a constant that has a few numbers, such as an axis or a size.
std::optional<std::vector<double>> SmallValues(const tf::Tensor& tensor);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_ATTRIBUTES_H_
