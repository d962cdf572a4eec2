// TFLite metadata: what a model tells an app about its inputs and outputs. No
// runtime reads it, so it is not part of Model and is read only on request.

#ifndef LIBTOCO_LOG_SRC_MODEL_MODEL_METADATA_H_
#define LIBTOCO_LOG_SRC_MODEL_MODEL_METADATA_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/io/archive/zip_directory.h"
#include "libtoco_log/src/model/ports.h"

namespace toco_log {

// A packed text file that names each class of a tensor, one a line.
struct LabelFile {
  std::string name;
  // Decoded, without blank lines at its end. Null if it could not be read.
  std::shared_ptr<const std::string> text;

  size_t CountLabels() const;
};

struct PortMetadata {
  // Such as "RGB image" or "audio at 16000 Hz, 1 channel". May be empty.
  std::string content;
  // The model expects (value - mean) / std. One entry, or one for each channel.
  std::vector<float> mean;
  std::vector<float> std;
  // Any after the first are translations.
  std::vector<LabelFile> label_files;
};

struct ModelMetadata {
  struct Subgraph {
    std::vector<PortMetadata> inputs;
    std::vector<PortMetadata> outputs;
  };

  // Null if the metadata does not describe that input or output.
  const PortMetadata* Find(uint32_t subgraph, Direction direction,
                           std::optional<int32_t> index) const;

  // The FlatBuffer, which points into the model's file. Empty if there is none.
  std::string_view stored;
  std::string name;
  std::string version;
  std::vector<Subgraph> subgraphs;
  // The files in the zip at the model's end.
  std::vector<ZipEntry> packed_files;
  // What could not be read, and why.
  std::vector<std::string> not_read;
};

// All is empty for a graph, and for a model without metadata or packed files.
ModelMetadata ReadModelMetadata(const LoadedModel& loaded);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_MODEL_METADATA_H_
