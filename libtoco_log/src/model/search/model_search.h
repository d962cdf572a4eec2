// This folder finds the models in a file, however they are packed.
//
// Finds the models in a file: the file itself, or those in the archives,
// source or firmware that it holds. A member of a nested archive is named by
// its whole path, as in "hands.task!detector.tflite".

#ifndef LIBTOCO_LOG_SRC_MODEL_SEARCH_MODEL_SEARCH_H_
#define LIBTOCO_LOG_SRC_MODEL_SEARCH_MODEL_SEARCH_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/io/file_kind.h"

namespace toco_log {

inline constexpr char kMemberSeparator = '!';

// Gives all of a file, verified against its checksum if it has one.
using FileOpener = std::function<absl::StatusOr<Bytes>()>;

struct SearchedFile {
  std::string name;
  // The file's first kFileHeadBytes.
  std::string_view head;
  // May be called more than once, and by what is found.
  FileOpener open;
  SiblingOpener open_sibling = {};
  // Whether it is an error if no model is found, whatever the file's name.
  bool must_hold_model = false;
  // Such a file is searched for arrays and embedded models, whatever its
  // extension or size.
  bool is_named_by_user = false;
  // A lower bound of its size, which saves unpacking a file that is too large.
  uint64_t least_size = 0;
  // A pipe or a device may never end, so it is read only for what its head
  // shows.
  bool is_stream = false;
};

// A .task or .litertlm file, which ships and loads as a whole.
struct Bundle {
  // Empty for the searched file itself.
  std::string member;
  uint64_t bytes = 0;
};

// A model; a file of a format that we do not read; or something that looks like
// a model or may hide one, and cannot be read.
struct FoundFile {
  // Empty for the searched file itself.
  std::string member;
  FileKind kind = FileKind::kUnknown;
  absl::Status fault = {};
  // Set only for a model.
  FileOpener open = {};
  SiblingOpener open_sibling = {};
  // The outermost bundle that holds it.
  std::optional<Bundle> bundle = {};
  // What its container says that it is, such as "tokenizer".
  std::string_view content = {};

  bool is_unread() const { return fault.ok() && !IsModelKind(kind); }
};

// The models and faults in `file`, in order of member. The limits in
// docs/limits.md apply to the whole search.
std::vector<FoundFile> SearchForModels(const SearchedFile& file);

// Every file that is packed in `file` at any depth, be it a model or not, with
// the files at the end of a .tflite model. Each has only its `member`, `open`,
// `bundle` and `content`, or else a `fault` for a part that could not be
// searched.
std::vector<FoundFile> SearchForMembers(const SearchedFile& file);

// Says what a file of this kind is, and what to do to get a model from it.
absl::Status NotAModelError(FileKind kind);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_SEARCH_MODEL_SEARCH_H_
