// What a file's name says of it. The content decides what a model is; the name
// decides whether other content is an error.

#ifndef LIBTOCO_LOG_SRC_MODEL_SEARCH_FILE_NAMES_H_
#define LIBTOCO_LOG_SRC_MODEL_SEARCH_FILE_NAMES_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "libtoco_log/src/io/file_kind.h"

namespace toco_log {

enum class SourceLanguage : uint8_t { kC, kRust, kPython };

struct NameHint {
  enum class Role : uint8_t {
    kNone,
    kModel,    // Such as .tflite: anything but a model is an error.
    kArchive,  // Such as .zip: anything but an archive is an error.
    kGraph,    // Such as .pb: it is often a model.
    kSource,   // C, C++, Rust or Python.
    kBinary,   // Such as .bin or .elf, or no extension.
    kUnread,   // Such as .onnx.
  };

  Role role = Role::kNone;
  // What the extension stands for, if that is one kind.
  FileKind kind = FileKind::kUnknown;
  // How to read the file if it is source code.
  SourceLanguage language = SourceLanguage::kC;
};

NameHint HintFromName(std::string_view path);

// `path` without an extension such as ".gz", or with ".tar" for one such as
// ".tgz".
std::string NameWhenUnpacked(std::string_view path);

// Whether `path` is named as a MediaPipe bundle, which is a zip.
bool IsTaskBundleName(std::string_view path);

// Whether `path` is named as the variables, fingerprint or metadata of a
// SavedModel are.
bool IsSavedModelPart(std::string_view path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_SEARCH_FILE_NAMES_H_
