#include "libtoco_log/src/io/proto/proto_kind.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "absl/strings/ascii.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

using google::protobuf::io::CodedInputStream;
using Wire = google::protobuf::internal::WireFormatLite;

// The tags of fields 1 and 2 as strings or messages, and of 1 as a number.
constexpr uint32_t kFirst = 0x0a;
constexpr uint32_t kSecond = 0x12;
constexpr uint32_t kVersion = 0x08;

CodedInputStream StreamOf(std::string_view wire) {
  return CodedInputStream(reinterpret_cast<const uint8_t*>(wire.data()),
                          static_cast<int>(wire.size()));
}

// Whether `wire` starts with a field of the first tag, which starts with one of
// the second, and so on.
bool StartsWithNested(std::string_view wire,
                      std::initializer_list<uint32_t> tags) {
  CodedInputStream input = StreamOf(wire);
  uint32_t size = 0;
  return std::ranges::all_of(tags, [&](uint32_t tag) {
    return input.ReadTag() == tag && input.ReadVarint32(&size);
  });
}

// Any field may come first, and a newer writer has fields that we do not know.
std::string_view SkipToFieldOneOrTwo(std::string_view wire) {
  CodedInputStream input = StreamOf(wire);
  while (true) {
    const std::string_view rest = wire.substr(input.CurrentPosition());
    const uint32_t tag = input.ReadTag();
    if (Wire::GetTagFieldNumber(tag) <= 2) return rest;
    if (!Wire::SkipField(&input, tag)) return "";
  }
}

// A meta graph starts with its info, whose field 2 lists ops. In a node, that
// field is the name of an op.
bool StartsWithMetaInfo(std::string_view wire) {
  CodedInputStream input = StreamOf(wire);
  uint32_t size = 0;
  if (input.ReadTag() != kFirst || !input.ReadVarint32(&size)) return false;
  const std::string_view after = wire.substr(input.CurrentPosition());
  const std::string_view info = after.substr(0, size);
  CodedInputStream fields = StreamOf(info);
  while (std::cmp_less(fields.CurrentPosition(), info.size())) {
    const std::string_view rest = info.substr(fields.CurrentPosition());
    const uint32_t tag = fields.ReadTag();
    if (tag == kSecond && !rest.starts_with({"\x12\0", 2}))
      return StartsWithNested(rest, {kSecond, kFirst, kFirst});
    if (!Wire::SkipField(&fields, tag)) return false;
  }
  // It lists no ops, so the graph, a node and its name have to follow.
  return StartsWithNested(after.substr(info.size()), {kSecond, kFirst, kFirst});
}

// A field with which a graph in text format may start.
struct TopField {
  std::string_view name;
  std::string_view value_starts;
  FileKind kind;
};

constexpr auto kTopFields = std::to_array<TopField>({
    {"saved_model_schema_version", "0123456789", FileKind::kSavedModelText},
    {"meta_graphs", "{<[", FileKind::kSavedModelText},
    {"meta_info_def", "{<", FileKind::kMetaGraphText},
    {"graph_def", "{<", FileKind::kMetaGraphText},
    {"node", "{<[", FileKind::kGraphDefText},
    {"library", "{<[", FileKind::kGraphDefText},
    {"versions", "{<[", FileKind::kGraphDefText},
});

bool StartsWithField(std::string_view text, const TopField& field) {
  if (!text.starts_with(field.name.front()) || !TakePrefix(field.name, text))
    return false;
  text = TrimFront(text, " \t\n:");
  return !text.empty() && Contains(field.value_starts, text.front());
}

}  // namespace

FileKind GuessBinaryProto(std::string_view head) {
  const std::string_view wire = SkipToFieldOneOrTwo(head);
  // A SavedModel and an ONNX model both start with a version in field 1. It is
  // 1 for the first; ONNX has been at 3 or more since its first release.
  if (wire.size() > 2 && wire[0] == kVersion) {
    if (wire[1] == 1 &&
        SkipToFieldOneOrTwo(wire.substr(2)).starts_with(kSecond)) {
      return FileKind::kSavedModel;
    }
    constexpr std::string_view kOnnxSecondTags = "\x12\x1a\x22\x28\x32\x3a\x42";
    const bool is_onnx =
        wire[1] >= 3 && wire[1] < 32 && Contains(kOnnxSecondTags, wire[2]);
    return is_onnx ? FileKind::kOnnx : FileKind::kUnknown;
  }
  if (StartsWithMetaInfo(wire)) return FileKind::kMetaGraph;
  // A node and its name; or the library, a function, its signature and its
  // name.
  if (StartsWithNested(wire, {kFirst, kFirst}) ||
      StartsWithNested(wire, {kSecond, kFirst, kFirst, kFirst})) {
    return FileKind::kGraphDef;
  }
  // Without its version, a SavedModel starts with a meta graph.
  const bool is_saved_model =
      StartsWithNested(wire, {kSecond, kFirst}) ||
      StartsWithNested(wire, {kSecond, kSecond, kFirst, kFirst});
  return is_saved_model ? FileKind::kSavedModel : FileKind::kUnknown;
}

FileKind GuessTextProto(std::string_view head) {
  while (!head.empty()) {
    head = {std::ranges::find_if_not(head, absl::ascii_isspace), head.end()};
    for (const TopField& field : kTopFields) {
      if (StartsWithField(head, field)) return field.kind;
    }
    head = SplitOnce(head, '\n').second;
  }
  return FileKind::kText;
}

}  // namespace toco_log
