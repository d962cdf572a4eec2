#include "libtoco_log/src/conversion/stats/log_fields.h"

#include <google/protobuf/descriptor.h>

#include <vector>

#include "libtoco_log/src/io/proto/varint.h"

namespace toco_log {
namespace {

LogField::Type TypeOfField(const google::protobuf::FieldDescriptor& field) {
  using Descriptor = google::protobuf::FieldDescriptor;
  using enum LogField::Type;
  if (field.is_repeated()) return field.is_map() ? kMap : kList;
  if (field.type() == Descriptor::TYPE_STRING) return kString;
  return field.type() == Descriptor::TYPE_INT32 ? kInt32 : kInt64;
}

}  // namespace

std::span<const LogField> LogFields() {
  static const std::vector<LogField> fields = [] {
    std::vector<LogField> all;
    while (const auto* field =
               TocoConversionLog::descriptor()->FindFieldByNumber(
                   static_cast<int>(all.size()) + 1))
      all.push_back({field->number(), TypeOfField(*field), field->name(),
                     field->json_name()});
    return all;
  }();
  return fields;
}

const LogField* FindLogField(std::string_view name) {
  for (const LogField& field : LogFields()) {
    if (name == field.name || name == field.camel_name) return &field;
  }
  return nullptr;
}

void LogValues::AddNumber(const LogField& field, int64_t value) {
  AppendVarintField(field.number, value, wire_);
}

void LogValues::AddString(const LogField& field, std::string_view value) {
  if (field.type != LogField::Type::kList)
    AppendBytesField(field.number, value, wire_);
}

void LogValues::AddCount(const LogField& field, std::string_view op,
                         int32_t count) {
  std::string entry;
  AppendBytesField(/*number=*/1, op, entry);
  AppendVarintField(/*number=*/2, count, entry);
  AppendBytesField(field.number, entry, wire_);
}

}  // namespace toco_log
