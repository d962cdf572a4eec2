// This folder walks a store, finds its models, and runs the audit over them.

#ifndef LIBTOCO_LOG_SRC_AUDIT_STORE_STORE_WALK_H_
#define LIBTOCO_LOG_SRC_AUDIT_STORE_STORE_WALK_H_

#include <cstddef>
#include <string>
#include <vector>

#include "libtoco_log/audit/policy.h"
#include "libtoco_log/src/audit/store/path_globs.h"

namespace toco_log {

// A file that may be a model, or a SavedModel's folder.
struct Candidate {
  std::string path;
  // The user named it, so it has to be there.
  bool is_named = false;
  bool is_saved_model = false;
  // The errno of a folder that could not be listed, else 0.
  int error_number = 0;
  // A glob excludes it. If it is a folder, that was not listed.
  bool is_excluded = false;
  // Such as a SavedModel's variables: it is not counted as skipped.
  bool is_part = false;
  // Where `path` has the first link to a folder that the walk followed, else 0.
  size_t link_start = 0;

  // What globs see. A link that the walk followed keeps its own name.
  Location location() const;
};

// The regular files in and below `paths`, sorted, each path once. Links are
// followed, and .git is left out. A folder is listed under a second name only
// if that changes what the policy's overrides match.
std::vector<Candidate> WalkStore(const std::vector<std::string>& paths,
                                 const Policy& policy);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_STORE_STORE_WALK_H_
