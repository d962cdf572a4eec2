#include "libtoco_log/conversion/log_reader.h"

#include <google/protobuf/unknown_field_set.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// A binary log can look like a GraphDef or like nothing at all.
absl::Status CheckKind(FileKind kind) {
  if (kind == FileKind::kText || kind == FileKind::kJson ||
      kind == FileKind::kGraphDef || kind == FileKind::kUnknown) {
    return absl::OkStatus();
  }
  return InvalidError("{}, not a conversion log", DescribeFileKind(kind));
}

// Proto2 lets any bytes into a string, and JSON would then drop them.
bool HoldsOnlyText(const TocoConversionLog& log) {
  const auto list_is_text = [](const auto* list) {
    return std::ranges::all_of(*list, IsValidUtf8);
  };
  const auto keys_are_text = [](const auto* counts) {
    return std::all_of(counts->begin(), counts->end(), [](const auto& count) {
      return IsValidUtf8(count.first);
    });
  };
  const auto lists = {&log.op_list(), &log.op_signatures(),
                      &log.input_tensor_types(), &log.output_tensor_types()};
  const auto maps = {&log.built_in_ops(), &log.custom_ops(), &log.select_ops()};
  return std::ranges::all_of(lists, list_is_text) &&
         std::ranges::all_of(maps, keys_are_text) &&
         IsValidUtf8(log.tf_lite_version()) && IsValidUtf8(log.os_version()) &&
         IsValidUtf8(log.model_hash()) && IsValidUtf8(log.toco_err_logs());
}

// Almost any binary message parses as a log, so the result is checked too.
absl::StatusOr<TocoConversionLog> ParseAs(std::string_view bytes,
                                          ProtoEncoding encoding) {
  TocoConversionLog log;
  TOCO_RETURN_IF_ERROR(DecodeProto(bytes, encoding, log));
  if (!log.unknown_fields().empty()) {
    return InvalidError("its field {} is none of a log's",
                        log.unknown_fields().field(0).number());
  }
  if (log.ByteSizeLong() == 0) return InvalidError("it has no fields");
  if (!HoldsOnlyText(log)) return InvalidError("a string in it is not UTF-8");
  // A GraphDef's nodes parse as `op_list` entries that start with this tag.
  if (log.op_list_size() > 0 && log.op_list(0).starts_with('\x0a') &&
      !log.has_model_size()) {
    return InvalidError("it is {}", DescribeFileKind(FileKind::kGraphDef));
  }
  return log;
}

}  // namespace

absl::StatusOr<TocoConversionLog> ParseConversionLog(std::string_view bytes) {
  const FileKind kind = IdentifyFile(bytes);
  TOCO_RETURN_IF_ERROR(CheckKind(kind));
  ProtoEncoding encoding = ProtoEncoding::kBinary;
  if (kind == FileKind::kText) encoding = ProtoEncoding::kText;
  if (kind == FileKind::kJson) encoding = ProtoEncoding::kJson;
  absl::StatusOr<TocoConversionLog> log = ParseAs(bytes, encoding);
  // The tag of `op_list` is a newline, and its lengths may be printable.
  if (!log.ok() && encoding != ProtoEncoding::kBinary &&
      bytes.starts_with('\n')) {
    auto binary = ParseAs(bytes, ProtoEncoding::kBinary);
    if (binary.ok()) return binary;
  }
  return WithContext("not a valid conversion log", std::move(log));
}

absl::StatusOr<TocoConversionLog> ReadConversionLog(const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  const std::string name = input.name();
  TOCO_RETURN_IF_ERROR(
      WithContext(name, CheckKind(IdentifyFile(input.head()))));
  TOCO_ASSIGN_OR_RETURN(
      const Bytes bytes,
      std::move(input).ReadAll(std::numeric_limits<int32_t>::max()));
  return WithContext(name, ParseConversionLog(bytes.view()));
}

bool LooksCutShort(const TocoConversionLog& log) {
  return !log.has_model_hash();
}

}  // namespace toco_log
