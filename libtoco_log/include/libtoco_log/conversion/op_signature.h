// How a conversion log spells ops and tensors.

#ifndef LIBTOCO_LOG_CONVERSION_OP_SIGNATURE_H_
#define LIBTOCO_LOG_CONVERSION_OP_SIGNATURE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/model/model.h"

namespace toco_log {

enum class OpNaming : uint8_t {
  kSchema,  // "CONV_2D" and "Erf".
  kToco,    // "Conv" and "FlexErf".
};

// The name of `type` in `op_list` and in signatures.
std::string OpName(const OpType& type, OpNaming naming = OpNaming::kSchema);

// "int8"; "float" for float32; "None" for an unknown type.
std::string_view TypeText(ElementType type);

// "[1,-1,3]"; "[]" for a scalar; "None" for an unknown rank.
std::string ShapeText(const std::optional<Shape>& shape);

// The name of every operator of every subgraph, in file order.
std::vector<std::string> GetOpNames(const Model& model,
                                    OpNaming naming = OpNaming::kSchema);

// The signature of every operator, in the same order, such as
// "INPUT:[4]::float::None::None::OUTPUT:[4]::float::NAME:ADD::VERSION:1".
std::vector<std::string> GetOpSignatures(const Model& model,
                                         OpNaming naming = OpNaming::kSchema);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_OP_SIGNATURE_H_
