#include "libtoco_log/src/model/exposure/keras_metadata.h"

#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/text/json.h"
#include "proto/tensorflow_graph.pb.h"

namespace toco_log {

absl::Status AddKerasLambda(std::string_view metadata, ExposedOps& exposed) {
  // An escape could spell the class in another way.
  if (!Contains(metadata, "ambda") && !Contains(metadata, "\\u"))
    return absl::OkStatus();
  // Python writes these two numbers, which JSON lacks.
  const Json json =
      Json::parse(absl::StrReplaceAll(std::string(metadata),
                                      {{"NaN", "0"}, {"Infinity", "0"}}),
                  nullptr, /*allow_exceptions=*/false);
  if (json.is_discarded())
    return DamageError("a layer's Keras metadata is not valid JSON");
  for (std::vector<const Json*> pending = {&json}; !pending.empty();) {
    const Json& value = *pending.back();
    pending.pop_back();
    if (!value.is_structured()) continue;
    for (const Json& part : value) pending.push_back(&part);
    if (!value.contains("class_name") || (value["class_name"] != "Lambda" &&
                                          value["class_name"] != "__lambda__"))
      continue;
    const Json::json_pointer name("/config/name");
    exposed.try_emplace(std::string(kKerasLambdaOp),
                        value.contains(name) && value[name].is_string()
                            ? value[name].get<std::string>()
                            : "");
    break;
  }
  return absl::OkStatus();
}

absl::Status AddKerasLambdas(const SiblingOpener& open, ExposedOps& exposed) {
  constexpr std::string_view kName = "keras_metadata.pb";
  const absl::StatusOr<Bytes> file = open(kName);
  if (absl::IsNotFound(file.status())) return absl::OkStatus();
  TOCO_RETURN_IF_ERROR(file.status());
  if (const FileKind kind =
          IdentifyFile(file->view().substr(0, kFileHeadBytes));
      kind == FileKind::kGitLfsPointer || kind == FileKind::kGitAnnexPointer)
    return InvalidError("{}: {}{}", kName, DescribeFileKind(kind),
                        RemedyForFileKind(kind));
  tf::KerasMetadata metadata;
  TOCO_RETURN_IF_ERROR(WithContext(
      kName, DecodeProto(file->view(), ProtoEncoding::kBinary, metadata)));
  for (const tf::KerasMetadata::Entry& entry : metadata.entries())
    TOCO_RETURN_IF_ERROR(
        WithContext(kName, AddKerasLambda(entry.json(), exposed)));
  return absl::OkStatus();
}

}  // namespace toco_log
