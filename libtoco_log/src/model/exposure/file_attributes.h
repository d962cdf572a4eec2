#ifndef LIBTOCO_LOG_SRC_MODEL_EXPOSURE_FILE_ATTRIBUTES_H_
#define LIBTOCO_LOG_SRC_MODEL_EXPOSURE_FILE_ATTRIBUTES_H_

#include <string_view>

namespace toco_log {

namespace tf {
class Node;
}  // namespace tf

// Whether `op` touches a file only if one of its attributes names one.
bool HasFileAttribute(std::string_view op);

// Whether `node` has such an op, and its attribute names no file.
bool NamesNoFile(const tf::Node& node);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_EXPOSURE_FILE_ATTRIBUTES_H_
