// Protobuf's text printer first builds descriptors, which is a fifth of a whole
// run on a typical model. So text is written here, and a test checks that the
// bytes are the same.

#include "libtoco_log/conversion/log_writer.h"

#include <cstdint>
#include <map>
#include <string_view>

#include "absl/strings/escaping.h"

namespace toco_log {
namespace {

void Append(std::string_view field, const std::string& value,
            std::string& text) {
  text.append(field).append(": \"").append(absl::CEscape(value)).append("\"\n");
}

void Append(std::string_view field, int64_t value, std::string& text) {
  text.append(field).append(": ").append(std::to_string(value)).append("\n");
}

void Append(std::string_view field,
            const google::protobuf::RepeatedPtrField<std::string>& values,
            std::string& text) {
  for (const std::string& value : values) Append(field, value, text);
}

void Append(std::string_view field,
            const google::protobuf::Map<std::string, int32_t>& counts,
            std::string& text) {
  const std::map<std::string, int32_t> sorted(counts.begin(), counts.end());
  for (const auto& [name, count] : sorted) {
    text.append(field).append(" {\n");
    Append("  key", name, text);
    Append("  value", count, text);
    text.append("}\n");
  }
}

std::string ToText(const TocoConversionLog& log) {
  // What text adds to the wire format for one op's name and signature.
  constexpr size_t kBytesPerOp = 28;
  constexpr size_t kBytesForTheRest = 4096;
  std::string text;
  text.reserve(log.ByteSizeLong() + (kBytesPerOp * log.op_list_size()) +
               kBytesForTheRest);
  const auto append_if = [&](bool is_set, std::string_view field,
                             const auto& value) {
    if (is_set) Append(field, value, text);
  };
  Append("op_list", log.op_list(), text);
  Append("built_in_ops", log.built_in_ops(), text);
  Append("custom_ops", log.custom_ops(), text);
  Append("select_ops", log.select_ops(), text);
  Append("op_signatures", log.op_signatures(), text);
  Append("input_tensor_types", log.input_tensor_types(), text);
  Append("output_tensor_types", log.output_tensor_types(), text);
  append_if(log.has_log_generation_ts(), "log_generation_ts",
            log.log_generation_ts());
  append_if(log.has_model_size(), "model_size", log.model_size());
  append_if(log.has_tf_lite_version(), "tf_lite_version",
            log.tf_lite_version());
  append_if(log.has_os_version(), "os_version", log.os_version());
  append_if(log.has_model_hash(), "model_hash", log.model_hash());
  append_if(log.has_toco_err_logs(), "toco_err_logs", log.toco_err_logs());
  return text;
}

}  // namespace

absl::StatusOr<std::string> EncodeConversionLog(const TocoConversionLog& log,
                                                ProtoEncoding encoding) {
  if (encoding == ProtoEncoding::kText) return ToText(log);
  return EncodeProto(log, encoding);
}

}  // namespace toco_log
