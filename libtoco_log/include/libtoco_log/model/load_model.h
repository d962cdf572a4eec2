#ifndef LIBTOCO_LOG_MODEL_LOAD_MODEL_H_
#define LIBTOCO_LOG_MODEL_LOAD_MODEL_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/progress.h"
#include "libtoco_log/model/graph_reader.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/model/tflite_reader.h"

namespace toco_log {

struct LoadOptions {
  // Which model to take from a file that holds several: its whole name, or the
  // last part of that.
  std::string member;
  // Ignores `member` for a file that is not a bundle, where it is an error
  // otherwise. For options that apply to several files.
  bool member_is_optional = false;
  // Called while a pipe is read.
  ProgressCallback progress;
  // Ignored for a .tflite model.
  GraphOptions graph;
  // Whether LoadedModel::data has to hold the weights of a graph in text
  // format, which then take memory. Other formats are mapped either way.
  bool keep_weights = false;
  // Ignored for a graph.
  TfliteDetail detail = TfliteDetail::kAll;
};

// Gives the file of this name that lies beside a model's, or NotFound.
using SiblingOpener =
    std::function<absl::StatusOr<Bytes>(std::string_view name)>;

struct LoadedModel {
  Model model;
  // The model's file, its member of a bundle, or its saved_model.pb.
  Bytes file;
  // What Model::buffers point into: `file`, unless that is text.
  Bytes data;
  // For messages: the path, with "!" and the member if there is one.
  std::string name;
  // For a SavedModel's other files, in its folder or its archive. May be empty.
  SiblingOpener open_sibling = {};
  // For a member: its whole name, and the file that was opened.
  std::string member = {};
  std::string container_name = {};
  Bytes container = {};
  // The size of the .task or .litertlm file that holds it, which ships as a
  // whole.
  std::optional<uint64_t> bundle_bytes = {};
  // Whether LoadOptions::member has picked it.
  bool was_picked = false;
};

// Reads the file or the SavedModel folder at `path`, or standard input for "-".
// The content decides how. An error is one line with the file and the cause.
absl::StatusOr<LoadedModel> LoadModel(const std::string& path,
                                      const LoadOptions& options = {});

}  // namespace toco_log

#endif  // LIBTOCO_LOG_MODEL_LOAD_MODEL_H_
