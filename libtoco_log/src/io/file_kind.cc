#include "libtoco_log/src/io/file_kind.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/archive/compression.h"
#include "libtoco_log/src/io/proto/proto_kind.h"
#include "libtoco_log/src/unicode/text_decoder.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

using std::string_view_literals::operator""sv;
using enum FileKind;

struct Magic {
  size_t offset;
  std::string_view bytes;
  FileKind kind;
};

constexpr auto kMagics = std::to_array<Magic>({
    {4, "TFL3", kTflite},
    {0, "7z\xbc\xaf\x27\x1c", kOtherArchive},
    {0, "Rar!\x1a\x07", kOtherArchive},
    {0, "\x04\x22\x4d\x18", kOtherArchive},  // LZ4
    {0, "LZIP\x01", kOtherArchive},
    {0, "\x1f\x9d\x90", kOtherArchive},    // compress
    {0, "MSCF\0\0\0\0"sv, kOtherArchive},  // Cabinet
    {0, "!<arch>\ndebian-binary", kOtherArchive},
    {0, "\xed\xab\xee\xdb", kOtherArchive},  // RPM
    {0, "hsqs", kOtherArchive},              // SquashFS
    {257, "ustar\0"sv, kTar},
    {257, "ustar  \0"sv, kTar},
    {0, "\x89HDF\r\n", kHdf5},
    {0, "GGUF\3\0"sv, kGguf},
    {0, "GGUF\2\0"sv, kGguf},
    {4, "ET12", kExecuTorch},
    {0, "LITERTLM", kLiteRtLm},
});

struct KindRow {
  FileKind kind;
  std::string_view description;
  std::string_view remedy = {};
  std::string_view unread_name = {};
};

constexpr std::string_view kExportRemedy =
    "; load it in Keras, and call model.export() to write a SavedModel";

constexpr auto kKinds = std::to_array<KindRow>({
    {kEmpty, "an empty file"},
    {kTflite, "a .tflite model"},
    {kZip, "a zip archive"},
    {kCompressed, "a compressed file"},
    {kTar, "a tar archive"},
    {kOtherArchive, "an archive that cannot be opened, such as 7z or RAR",
     "; unpack it first"},
    {kHdf5, "a Keras (HDF5) file", kExportRemedy, "h5"},
    {kOnnx, "an ONNX model", "; convert it first", "onnx"},
    {kKeras, "a Keras model", kExportRemedy, "keras"},
    {kPyTorch, "a PyTorch model", "; convert it first", "pt"},
    {kPickle, "a Python pickle", "", "pkl"},
    {kExecuTorch, "an ExecuTorch program", "", "pte"},
    {kGraphDef, "a GraphDef"},
    {kGraphDefText, "a GraphDef in text format"},
    {kSavedModel, "a SavedModel"},
    {kSavedModelText, "a SavedModel in text format"},
    {kMetaGraph, "a checkpoint's MetaGraphDef"},
    {kMetaGraphText, "a MetaGraphDef in text format"},
    {kGguf, "a GGUF model", "", "gguf"},
    {kSafetensors, "a safetensors file", "", "safetensors"},
    {kLiteRtLm, "a LiteRT-LM bundle"},
    {kGitLfsPointer, "a Git LFS pointer",
     "; run git lfs pull to fetch the model"},
    {kGitAnnexPointer, "a git-annex pointer",
     "; fetch the model with `git annex get`"},
    {kHtml, "an HTML page",
     "; download the raw file, not the page that shows it"},
    {kJson, "a JSON file"},
    {kText, "a text file"},
    {kTextWithNuls, "text with NUL bytes (UTF-16 needs a byte order mark)"},
    {kUnknown, "a file of unknown kind"},
});
static_assert(kKinds.size() == static_cast<size_t>(kUnknown) + 1 &&
              std::ranges::is_sorted(kKinds, {}, &KindRow::kind));

bool IsZip(std::string_view head) {
  // MediaPipe pads the front of a bundle to align the first model.
  constexpr size_t kMaxPadding = 64;
  const size_t start = head.find_first_not_of('\0');
  if (start > kMaxPadding) return false;
  head.remove_prefix(start);
  return head.starts_with("PK\3\4") || head.starts_with("PK\5\6");
}

// A length of 64 bits, and then a JSON object, which may have blanks anywhere.
bool IsSafetensors(std::string_view head) {
  constexpr std::string_view kBlanks = " \t\r\n";
  if (CheckedSlice(head, 4, 4) != "\0\0\0\0"sv) return false;
  std::string_view json = TrimFront(head.substr(8), kBlanks);
  if (TakePrefix("{", json)) {
    json = TrimFront(json, kBlanks);
    if (json.starts_with('"') || json.starts_with('}')) return true;
  }
  // The blanks may go on past the head.
  return json.empty() && head.size() >= kFileHeadBytes;
}

// The opcode PROTO and its version, and then an opcode that can start a value.
// The older protocols are text with no mark.
bool IsPickle(std::string_view head) {
  return head.size() > 3 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5 &&
         Contains("\x95\x8a\x8c(]}cCBUTX"sv, head[2]);
}

bool IsControl(char byte) {
  return (static_cast<uint8_t>(byte) < ' ' || byte == '\x7f') &&
         (byte < '\t' || byte > '\r');
}

// Only selects an error message. A binary file of mostly zeros must not match.
bool IsTextWithNuls(std::string_view head) {
  const std::string text = WithoutNuls(head);
  return text.size() >= head.size() / 4 && !text.empty() && IsValidUtf8(text) &&
         std::ranges::none_of(text, IsControl);
}

std::optional<FileKind> IdentifyText(std::string_view head) {
  constexpr size_t kSampleBytes = 1024;
  std::string text = DecodeText(head.substr(0, kSampleBytes));
  if (std::ranges::any_of(text, IsControl)) return std::nullopt;
  absl::StripLeadingAsciiWhitespace(&text);
  if (text.starts_with("version https://git-lfs.")) return kGitLfsPointer;
  if (text.starts_with("/annex/objects/")) return kGitAnnexPointer;
  if (text.starts_with('<')) {
    absl::AsciiStrToLower(&text);
    for (const char* tag : {"<!doctype html", "<html", "<head"}) {
      if (Contains(text, tag)) return kHtml;
    }
  }
  if (text.starts_with('{')) return kJson;
  return GuessTextProto(TextAfterComments(head));
}

}  // namespace

FileKind IdentifyFile(std::string_view head) {
  if (head.empty()) return kEmpty;
  for (const Magic& magic : kMagics) {
    if (CheckedSlice(head, magic.offset, magic.bytes.size()) == magic.bytes) {
      return magic.kind;
    }
  }
  if (DetectCompression(head) != Compression::kNone) return kCompressed;
  if (IsSafetensors(head)) return kSafetensors;
  if (IsZip(head)) return kZip;
  if (IsPickle(head)) return kPickle;
  if (const std::optional<FileKind> text = IdentifyText(head)) return *text;
  head = head.substr(0, kFileHeadBytes);
  const FileKind proto = GuessBinaryProto(head);
  return proto == kUnknown && IsTextWithNuls(head) ? kTextWithNuls : proto;
}

std::string TextAfterComments(std::string_view bytes) {
  TextDecoder decoder;
  std::string text;
  while (!bytes.empty() && text.size() < kFileHeadBytes) {
    const std::string_view chunk = bytes.substr(0, kFileHeadBytes);
    bytes.remove_prefix(chunk.size());
    decoder.Decode(chunk, text);
    if (bytes.empty()) decoder.Finish(text);
    std::string_view rest = TrimFront(text, " \t\n");
    while (rest.starts_with('#') && Contains(rest, '\n'))
      rest = TrimFront(SplitOnce(rest, '\n').second, " \t\n");
    // Of a comment that goes on in the next chunk, only its mark is kept.
    text = std::string(rest.starts_with('#') ? "#" : rest);
  }
  return text;
}

bool HasLongComment(std::string_view head) {
  constexpr size_t kEnoughBytes = 512;
  return head.size() >= kFileHeadBytes &&
         TextAfterComments(head).size() < kEnoughBytes;
}

std::string_view DescribeFileKind(FileKind kind) {
  return kKinds.at(static_cast<size_t>(kind)).description;
}

std::string_view RemedyForFileKind(FileKind kind) {
  return kKinds.at(static_cast<size_t>(kind)).remedy;
}

bool IsModelKind(FileKind kind) {
  return kind == kTflite || kind == kGraphDef || kind == kSavedModel ||
         kind == kMetaGraph || IsTextGraphKind(kind);
}

bool IsTextGraphKind(FileKind kind) {
  return kind == kGraphDefText || kind == kSavedModelText ||
         kind == kMetaGraphText;
}

std::string_view UnreadFormatName(FileKind kind) {
  return kKinds.at(static_cast<size_t>(kind)).unread_name;
}

bool IsBinaryFormat(FileKind kind) {
  return kind == kZip || kind == kCompressed || kind == kSavedModel ||
         kind == kSafetensors ||
         std::ranges::find(kMagics, kind, &Magic::kind) != kMagics.end();
}

}  // namespace toco_log
