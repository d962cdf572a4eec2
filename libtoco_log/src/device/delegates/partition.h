#ifndef LIBTOCO_LOG_SRC_DEVICE_DELEGATES_PARTITION_H_
#define LIBTOCO_LOG_SRC_DEVICE_DELEGATES_PARTITION_H_

#include <cstddef>
#include <vector>

#include "libtoco_log/model/model.h"

namespace toco_log {

// The interpreter cuts the first subgraph into runs of nodes that are all
// supported or all not, each as long as the dependencies allow. Returns the
// nodes of the largest supported run, in order.
std::vector<size_t> FindLargestPartition(const Model& model,
                                         const std::vector<bool>& is_supported);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_DELEGATES_PARTITION_H_
