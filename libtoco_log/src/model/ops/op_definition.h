// The inputs and outputs of TensorFlow's ops. A node does not record how many
// outputs it has, their types, or the attributes that were left at a default.

#ifndef LIBTOCO_LOG_SRC_MODEL_OPS_OP_DEFINITION_H_
#define LIBTOCO_LOG_SRC_MODEL_OPS_OP_DEFINITION_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/model/model.h"

namespace toco_log {

struct OpDefinition {
  // One tensor, or a list of them.
  struct Argument {
    std::string name;
    // The name of a fixed type, or else the attribute that holds the type or
    // types.
    std::string type;
    std::string type_attribute;
    // For a list of tensors of one type, the attribute that holds its length.
    std::string count_attribute;
  };

  std::vector<Argument> inputs;
  std::vector<Argument> outputs;
  std::vector<Attribute> defaults = {};
  bool is_stateful = false;
};

// Nothing if `op` is not registered in TensorFlow 2.19.
std::optional<OpDefinition> FindOpDefinition(std::string_view op);

// Whether the Flex delegate has a kernel for `op`.
bool CanBeSelectOp(std::string_view op);

// Whether `op` is one of TensorFlow's public ops, such as "Erf".
bool IsTensorFlowOp(std::string_view op);

// The names of all those ops.
std::vector<std::string_view> TensorFlowOpNames();

// How many tensors `argument` stands for in `node`.
size_t CountTensors(const OpDefinition::Argument& argument, const Node& node);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_OPS_OP_DEFINITION_H_
