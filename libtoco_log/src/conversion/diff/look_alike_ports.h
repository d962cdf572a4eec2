#ifndef LIBTOCO_LOG_SRC_CONVERSION_DIFF_LOOK_ALIKE_PORTS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_DIFF_LOOK_ALIKE_PORTS_H_

#include <vector>

#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/conversion/diff/change_list.h"
#include "libtoco_log/src/conversion/diff/port_pairs.h"

namespace toco_log {

// Marks as not checked the inputs, or outputs, of one type and shape that could
// have changed places without a trace. It is for models whose graphs differ.
void SkipLookAlikePorts(const Both<const LoadedModel*>& models,
                        const std::vector<PortPair>& ports,
                        ChangeList& changes);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_DIFF_LOOK_ALIKE_PORTS_H_
