#ifndef LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_VARIABLE_NAMES_H_
#define LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_VARIABLE_NAMES_H_

#include <span>

#include "libtoco_log/src/summary/weights/checkpoint.h"

namespace toco_log {

namespace tf {
class ObjectGraph;
}  // namespace tf

// Gives each variable of a TensorFlow 2 checkpoint the name that the program
// gave it, such as "dense/kernel". If it has no name of its own, it gets its
// path through the objects, such as "model/layers/0/w". The second copies that
// Keras 3 exports get a `skip_reason`.
void NameVariables(const tf::ObjectGraph& graph,
                   std::span<CheckpointVariable> variables);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_VARIABLE_NAMES_H_
