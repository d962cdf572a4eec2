// Identifies a file's format from its first bytes.

#ifndef LIBTOCO_LOG_SRC_IO_FILE_KIND_H_
#define LIBTOCO_LOG_SRC_IO_FILE_KIND_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace toco_log {

// The files that we read, and those that users often pass by mistake.
enum class FileKind : uint8_t {
  kEmpty,
  kTflite,
  kZip,
  kCompressed,  // With gzip, xz, zstd or bzip2.
  kTar,
  kOtherArchive,  // Such as 7z or RAR, which we cannot open.
  kHdf5,
  kOnnx,
  kKeras,  // IdentifyFile says kZip for these two: only the members tell.
  kPyTorch,
  kPickle,
  kExecuTorch,
  kGraphDef,
  kGraphDefText,
  kSavedModel,
  kSavedModelText,
  kMetaGraph,
  kMetaGraphText,
  kGguf,
  kSafetensors,
  kLiteRtLm,
  kGitLfsPointer,
  kGitAnnexPointer,
  kHtml,
  kJson,
  kText,
  kTextWithNuls,  // Such as UTF-16 without a byte order mark.
  kUnknown,
};

// How many bytes identify a file. Enough for a licence comment in front.
inline constexpr size_t kFileHeadBytes = 4096;

// Protobuf files have no magic number, so ONNX and TensorFlow's graphs are good
// guesses. Only for a long comment does it look past kFileHeadBytes.
FileKind IdentifyFile(std::string_view head);

// The decoded start of a text, from behind the '#' comments at its front.
std::string TextAfterComments(std::string_view bytes);

// Whether such comments fill most of `head`, so that it cannot tell the kind.
bool HasLongComment(std::string_view head);

// A phrase for messages, such as "a Git LFS pointer".
std::string_view DescribeFileKind(FileKind kind);

// What to do if such a file was given as a model: "; unpack it first", or "".
std::string_view RemedyForFileKind(FileKind kind);

// Whether `kind` is a .tflite model or a TensorFlow graph.
bool IsModelKind(FileKind kind);

// Whether `kind` is a TensorFlow graph in text format.
bool IsTextGraphKind(FileKind kind);

// For a format of models that we know but do not read: its usual extension,
// such as "onnx". Otherwise "".
std::string_view UnreadFormatName(FileKind kind);

// Whether `kind` is a known format that is not text.
bool IsBinaryFormat(FileKind kind);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_FILE_KIND_H_
