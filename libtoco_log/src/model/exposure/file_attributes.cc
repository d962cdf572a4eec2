#include "libtoco_log/src/model/exposure/file_attributes.h"

#include <algorithm>
#include <array>

#include "proto/tensorflow_graph.pb.h"

namespace toco_log {
namespace {

struct FileAttribute {
  std::string_view op;
  std::string_view name;
  bool (*names_file)(std::string_view value);
};

bool IsDescriptorFile(std::string_view source) {
  return !source.empty() && source != "local://" &&
         !source.starts_with("bytes://");
}

constexpr auto kFileAttributes = std::to_array<FileAttribute>({
    {"DecodeProtoV2", "descriptor_source", IsDescriptorFile},
    {"EncodeProto", "descriptor_source", IsDescriptorFile},
    {"FixedUnigramCandidateSampler", "vocab_file",
     [](std::string_view path) { return !path.empty(); }},
    {"PrintV2", "output_stream",
     [](std::string_view stream) { return stream.starts_with("file://"); }},
});

}  // namespace

bool HasFileAttribute(std::string_view op) {
  return std::ranges::count(kFileAttributes, op, &FileAttribute::op) > 0;
}

bool NamesNoFile(const tf::Node& node) {
  const auto* row =
      std::ranges::find(kFileAttributes, node.op(), &FileAttribute::op);
  return row != kFileAttributes.end() &&
         std::ranges::all_of(node.attr(), [&](const tf::Attr& attr) {
           // If the attribute is not a string, a calling function supplies it.
           return attr.key() != row->name ||
                  (attr.value().has_s() && !row->names_file(attr.value().s()));
         });
}

}  // namespace toco_log
