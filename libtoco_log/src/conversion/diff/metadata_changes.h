#ifndef LIBTOCO_LOG_SRC_CONVERSION_DIFF_METADATA_CHANGES_H_
#define LIBTOCO_LOG_SRC_CONVERSION_DIFF_METADATA_CHANGES_H_

#include <vector>

#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/conversion/diff/change_list.h"
#include "libtoco_log/src/conversion/diff/port_pairs.h"

namespace toco_log {

// Compares the TFLite metadata of two .tflite models, and their packed files.
// What only the second model has is harmless, as no old code relies on it.
void CompareMetadata(const Both<const LoadedModel*>& models,
                     const std::vector<PortPair>& ports, ChangeList& changes);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_DIFF_METADATA_CHANGES_H_
