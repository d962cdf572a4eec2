#ifndef LIBTOCO_LOG_SRC_MODEL_GRAPH_HASH_H_
#define LIBTOCO_LOG_SRC_MODEL_GRAPH_HASH_H_

#include <string>

#include "libtoco_log/model/model.h"

namespace toco_log {

// A hex SHA-256 of the ops, versions, wiring, shapes and types of `model`. It
// ignores weights, tensor names, and how the file numbers tensors and op codes.
// Users store it, so the bytes that are hashed (docs/formats.md) never change.
std::string GraphHashHex(const Model& model);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_GRAPH_HASH_H_
