#ifndef LIBTOCO_LOG_SRC_AUDIT_STORE_MODEL_FINDER_H_
#define LIBTOCO_LOG_SRC_AUDIT_STORE_MODEL_FINDER_H_

#include <functional>

#include "absl/status/statusor.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/audit/store/store_walk.h"
#include "libtoco_log/src/model/search/model_search.h"

namespace toco_log {

// A fault does not name the file.
using FoundVisitor = std::function<void(const FoundFile&)>;

// Visits what SearchForModels finds in `candidate`, or why it cannot be opened.
void FindModels(const Candidate& candidate, const FoundVisitor& visit);

// Reads a model that was found. Of a SavedModel's meta graphs it takes "serve",
// else the first.
absl::StatusOr<LoadedModel> ReadFoundModel(const FoundFile& found,
                                           TfliteDetail detail);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_STORE_MODEL_FINDER_H_
