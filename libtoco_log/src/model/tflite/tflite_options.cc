#include "libtoco_log/src/model/tflite/tflite_options.h"

#include <flatbuffers/reflection_generated.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <span>

#include "absl/strings/escaping.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/model/tflite/flatbuffer_views.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "schemas/tflite_bfbs_generated.h"
#include "schemas/tflite_generated.h"

namespace toco_log {
namespace {

using flatbuffers::voffset_t;

// A vtable starts with its own size and the size of its table.
constexpr size_t kVTableHeadEntries = 2;

const reflection::Schema& Schema() {
  return *reflection::GetSchema(tflite::ModelBinarySchema::data());
}

int64_t IntegerAt(reflection::BaseType type, const uint8_t* data,
                  size_t index) {
  const auto at = [&]<typename T>(T value) -> int64_t {
    std::memcpy(&value, data + (index * sizeof(T)), sizeof(T));
    return value;
  };
  switch (type) {
    case reflection::Bool:
      return at(uint8_t{}) != 0 ? 1 : 0;
    case reflection::Byte:
      return at(int8_t{});
    case reflection::UByte:
      return at(uint8_t{});
    case reflection::Int:
      return at(int32_t{});
    case reflection::UInt:
      return at(uint32_t{});
    default:
      return at(int64_t{});
  }
}

// What the schema says of an option, since asking it for each op is slow.
struct OptionField {
  explicit OptionField(const reflection::Field& field)
      : name(View(field.name())),
        slot(field.offset()),
        type(field.type()->base_type()),
        element(field.type()->element()),
        default_integer(field.default_integer()),
        default_real(static_cast<float>(field.default_real())),
        is_deprecated(field.deprecated()),
        // "calls" is the schema's only attribute.
        names_subgraphs(field.attributes() != nullptr) {
    if (field.type()->index() < 0) return;
    for (const auto* value :
         *Schema().enums()->Get(field.type()->index())->values())
      enum_names.push_back(View(value->name()));
  }

  std::string_view name;
  voffset_t slot;
  reflection::BaseType type;
  reflection::BaseType element;
  int64_t default_integer;
  float default_real;
  bool is_deprecated;
  bool names_subgraphs;
  std::vector<std::string_view> enum_names;
};

void ReadScalar(const flatbuffers::Table& table, const OptionField& field,
                Option::Value& value) {
  if (field.type == reflection::Float) {
    value = table.GetField(field.slot, field.default_real);
    return;
  }
  const uint8_t* stored = table.GetAddressOf(field.slot);
  const int64_t number = stored != nullptr ? IntegerAt(field.type, stored, 0)
                                           : field.default_integer;
  value = number;
  if (number >= 0 && number < std::ssize(field.enum_names))
    value.emplace<std::string>(field.enum_names[number]);
}

TOCO_NOT_INLINED Option::Value ReadList(const OptionField& field,
                                        const uint8_t* data, size_t size) {
  if (field.type == reflection::String)
    return ToValidUtf8({reinterpret_cast<const char*>(data), size});
  if (field.element == reflection::Float) {
    const auto* floats = reinterpret_cast<const float*>(data);
    return std::vector<double>(floats, floats + size);
  }
  std::vector<int64_t> numbers(size);
  for (size_t index = 0; index < size; ++index)
    numbers[index] = IntegerAt(field.element, data, index);
  return numbers;
}

// The fields from `first_slot` on, whose types we do not know, as "slot:hex".
// Each is taken to run up to the next field, less the zeros that pad it.
TOCO_NOT_INLINED std::string DescribeUnknownFields(
    const flatbuffers::Table& table, std::span<const voffset_t> vtable,
    size_t first_slot) {
  const std::span offsets = vtable.subspan(kVTableHeadEntries);
  std::map<size_t, size_t, std::greater<>> slot_by_offset;
  for (size_t slot = 0; slot < offsets.size(); ++slot)
    slot_by_offset[offsets[slot]] = slot;
  std::string_view rest(reinterpret_cast<const char*>(&table), vtable[1]);
  std::map<size_t, std::string> fields;
  for (const auto& [offset, slot] : slot_by_offset) {
    if (offset == 0 || offset >= rest.size()) continue;
    std::string bytes(rest.substr(offset));
    bytes.erase(bytes.find_last_not_of('\0') + 1);
    if (slot >= first_slot)
      fields[slot] = fmt::format("{}:{}", slot, absl::BytesToHexString(bytes));
    rest = rest.substr(0, offset);
  }
  std::string text;
  for (const auto& [slot, field] : fields)
    text += (text.empty() ? "" : " ") + field;
  return text;
}

// The declared fields of each table in a union, by the table's number and in
// slot order.
using UnionFields = std::array<std::vector<OptionField>, 256>;

TOCO_NOT_INLINED UnionFields ListUnionFields(const char* name) {
  UnionFields tables;
  for (const auto* member : *Schema().enums()->LookupByKey(name)->values()) {
    if (member->value() == 0) continue;
    const auto& fields =
        *Schema().objects()->Get(member->union_type()->index())->fields();
    for (const auto* field : fields)
      tables[member->value()].emplace_back(*field);
    std::ranges::sort(tables[member->value()], {}, &OptionField::slot);
  }
  return tables;
}

absl::Status ReadTable(const void* address, std::span<const OptionField> fields,
                       TfliteDetail detail, SizeBudget& budget, Operator& op) {
  if (address == nullptr ||
      (detail == TfliteDetail::kOpsAndTypes &&
       std::ranges::none_of(fields, &OptionField::names_subgraphs)))
    return absl::OkStatus();
  const auto& table = *static_cast<const flatbuffers::Table*>(address);
  TOCO_RETURN_IF_ERROR(budget.Spend(fields.size() * sizeof(Option)));
  op.options.reserve(fields.size());
  for (const OptionField& field : fields) {
    if (field.is_deprecated) continue;  // The verifier has not checked it.
    Option& option = op.options.emplace_back();
    option.name = field.name;
    if (field.type < reflection::String) {
      ReadScalar(table, field, option.value);
    } else {
      const auto& list = OrEmpty(
          table.GetPointer<const flatbuffers::Vector<uint8_t>*>(field.slot));
      const size_t size = list.size();
      TOCO_RETURN_IF_ERROR(budget.Spend(size * sizeof(int64_t)));
      option.value = ReadList(field, list.Data(), size);
    }
    if (!field.names_subgraphs) continue;
    const Option::Value& value = option.value;
    const auto* several = std::get_if<std::vector<int64_t>>(&value);
    for (const int64_t index :
         several != nullptr ? *several : std::vector{std::get<int64_t>(value)})
      op.called_subgraphs.push_back(static_cast<int32_t>(index));
  }
  const auto* sizes = reinterpret_cast<const voffset_t*>(table.GetVTable());
  const std::span vtable(sizes, sizes[0] / sizeof(voffset_t));
  if (vtable.size() <= kVTableHeadEntries + fields.size())
    return absl::OkStatus();
  TOCO_RETURN_IF_ERROR(
      budget.Spend((16 * vtable.size()) + (2 * size_t{vtable[1]})));
  std::string unknown = DescribeUnknownFields(table, vtable, fields.size());
  if (unknown.empty()) return absl::OkStatus();
  op.options.emplace_back().name = "unknown_fields";
  op.options.back().value = std::move(unknown);
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadOptions(const tflite::Operator& source, TfliteDetail detail,
                         SizeBudget& budget, Operator& op) {
  static const UnionFields first =
      ListUnionFields("toco_log.tflite.BuiltinOptions");
  static const UnionFields second =
      ListUnionFields("toco_log.tflite.BuiltinOptions2");
  TOCO_RETURN_IF_ERROR(
      ReadTable(source.builtin_options(),
                first[static_cast<uint8_t>(source.builtin_options_type())],
                detail, budget, op));
  return ReadTable(
      source.builtin_options_2(),
      second[static_cast<uint8_t>(source.builtin_options_2_type())], detail,
      budget, op);
}

}  // namespace toco_log
