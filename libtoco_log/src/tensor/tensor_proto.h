#ifndef LIBTOCO_LOG_SRC_TENSOR_TENSOR_PROTO_H_
#define LIBTOCO_LOG_SRC_TENSOR_TENSOR_PROTO_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "libtoco_log/tensor/element_type.h"

namespace toco_log {

namespace tf {
class Tensor;
}  // namespace tf

// The values of a TensorProto.
struct ProtoValues {
  ElementType type = ElementType::kUnknown;
  // Little-endian; at least one, unless the tensor is empty.
  std::string elements;
  // How many more times the last element comes.
  uint64_t repeats = 0;
};

// Fails unless the type IsReal, and the values fit the shape.
absl::StatusOr<ProtoValues> ValuesOfProto(const tf::Tensor& tensor);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TENSOR_TENSOR_PROTO_H_
