#include "libtoco_log/src/model/tflite/tflite_metadata.h"

#include <optional>
#include <string>
#include <string_view>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/tflite/flatbuffer_views.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "schemas/tflite_generated.h"

namespace toco_log {
namespace {

// The converter reserves this entry as zeros, and fills it in later.
constexpr const char* kMinRuntime = "min_runtime_version";

// Nothing if `content` is not a ConversionMetadata.
std::optional<std::string> ConverterVersion(std::string_view content) {
  constexpr size_t kMaxBytes = size_t{1} << 20;  // Real ones are about 100.
  if (content.size() > kMaxBytes) return std::nullopt;
  const std::string aligned(content);
  flatbuffers::Verifier verifier(UnsignedData(aligned), aligned.size());
  if (!verifier.VerifyBuffer<tflite::ConversionMetadata>()) return std::nullopt;
  const tflite::Environment* environment =
      flatbuffers::GetRoot<tflite::ConversionMetadata>(aligned.data())
          ->environment();
  if (environment == nullptr) return "";
  return ToValidUtf8(View(environment->tensorflow_version()));
}

}  // namespace

absl::Status ReadTfliteMetadata(const tflite::Model& source,
                                std::string_view file,
                                const TfliteBuffers& buffers,
                                SizeBudget& budget, Model& model) {
  model.description = ToValidUtf8(View(source.description()));
  for (const int32_t index : OrEmpty(source.metadata_buffer())) {
    TOCO_RETURN_IF_ERROR(buffers.Own(index).status());
  }
  for (const tflite::Metadata* entry : OrEmpty(source.metadata())) {
    TOCO_ASSIGN_OR_RETURN(const Buffer buffer, buffers.Own(entry->buffer()));
    TOCO_RETURN_IF_ERROR(budget.Spend(View(entry->name()).size()));
    const std::string name = ToValidUtf8(View(entry->name()));
    Buffer& known = model.metadata[name];
    if (known.size == 0 || (name == kMinRuntime && file[known.offset] == '\0'))
      known = buffer;
  }
  const auto content = [&](const char* name) {
    const auto found = model.metadata.find(name);
    return found == model.metadata.end()
               ? ""
               : file.substr(found->second.offset, found->second.size);
  };
  const std::string_view runtime = SplitOnce(content(kMinRuntime), '\0').first;
  TOCO_RETURN_IF_ERROR(budget.Spend(runtime.size()));
  model.stored_min_runtime = ToValidUtf8(runtime);
  const std::string_view conversion = content("CONVERSION_METADATA");
  if (conversion.empty()) return absl::OkStatus();
  if (const std::optional<std::string> version = ConverterVersion(conversion)) {
    model.converter_version = *version;
  } else {
    model.warnings.emplace_back(
        "CONVERSION_METADATA is damaged, so the converter's version is "
        "unknown");
  }
  return absl::OkStatus();
}

}  // namespace toco_log
