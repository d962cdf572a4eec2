#ifndef LIBTOCO_LOG_SRC_CONVERSION_DIFF_OUTPUT_CHANGES_H_
#define LIBTOCO_LOG_SRC_CONVERSION_DIFF_OUTPUT_CHANGES_H_

#include <vector>

#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/conversion/diff/change_list.h"
#include "libtoco_log/src/conversion/diff/port_pairs.h"

namespace toco_log {

// Finds the outputs of two .tflite models that look the same and mean something
// else: one that has gained or lost its softmax or sigmoid, one that is now
// computed as another output was, and one whose inputs have swapped roles.
void CompareOutputOrigins(const Both<const LoadedModel*>& models,
                          const std::vector<PortPair>& ports,
                          ChangeList& changes);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_DIFF_OUTPUT_CHANGES_H_
