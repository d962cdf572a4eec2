#ifndef LIBTOCO_LOG_SRC_CONVERSION_LOG_OP_KINDS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_LOG_OP_KINDS_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "libtoco_log/model/model.h"

namespace toco_log {

// Which kind of kernel runs each operator. A .tflite model records it. For a
// graph it is the preflight's prediction; an op that needs both kinds is
// custom.
class OpKinds {
 public:
  // `model` must outlive this object.
  explicit OpKinds(const Model& model);

  OpKind At(size_t subgraph, size_t op) const;

 private:
  const Model& model_;
  std::map<std::pair<size_t, size_t>, OpKind> predicted_;
};

// The number of operators for each name, kind and version in use, sorted by
// those three.
std::vector<std::pair<OpType, int32_t>> CountOpTypes(const Model& model,
                                                     const OpKinds& kinds);

// The built-ins that the model lists and no operator uses, sorted by name and
// version. The interpreter needs a kernel for each all the same.
std::vector<OpType> UnusedBuiltins(const Model& model);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_LOG_OP_KINDS_H_
