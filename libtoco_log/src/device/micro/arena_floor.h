#ifndef LIBTOCO_LOG_SRC_DEVICE_MICRO_ARENA_FLOOR_H_
#define LIBTOCO_LOG_SRC_DEVICE_MICRO_ARENA_FLOOR_H_

#include <cstdint>

#include "libtoco_log/model/model.h"

namespace toco_log {

// A size that Micro's arena has at least, whatever the kernels need: that of
// the tensors that are in use at once. For a graph, which may yet be quantized,
// it is a byte for each element of its inputs.
uint64_t LeastArenaBytes(const Model& model);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_MICRO_ARENA_FLOOR_H_
