// A .safetensors file is the length of a header, the header as JSON, and the
// elements of each tensor.

#include <array>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"
#include "libtoco_log/tensor/shape.h"

namespace toco_log {
namespace {

constexpr auto kSafetensorsTypes =
    std::to_array<std::pair<std::string_view, ElementType>>({
        {"BOOL", ElementType::kBool},
        {"I8", ElementType::kInt8},
        {"I16", ElementType::kInt16},
        {"I32", ElementType::kInt32},
        {"I64", ElementType::kInt64},
        {"U8", ElementType::kUint8},
        {"U16", ElementType::kUint16},
        {"U32", ElementType::kUint32},
        {"U64", ElementType::kUint64},
        {"F8_E4M3", ElementType::kFloat8E4M3Fn},
        {"F8_E5M2", ElementType::kFloat8E5M2},
        {"F8_E4M3FNUZ", ElementType::kFloat8E4M3Fnuz},
        {"F8_E5M2FNUZ", ElementType::kFloat8E5M2Fnuz},
        {"BF16", ElementType::kBfloat16},
        {"F16", ElementType::kFloat16},
        {"F32", ElementType::kFloat32},
        {"F64", ElementType::kFloat64},
    });

absl::StatusOr<uint64_t> SafetensorsHeaderBytes(std::string_view prefix) {
  constexpr uint64_t kMaxBytes = 16 << 20;
  const auto size = ElementAt<uint64_t>(prefix, 0);
  if (size > kMaxBytes)
    return LimitError("its header is larger than the limit of 16 MiB");
  return size + sizeof(size);
}

// The list of counts under `key`, if that is one.
std::optional<Shape> CountsAt(const Json& entry, const char* key) {
  if (!entry.contains(key) || !entry[key].is_array()) return std::nullopt;
  Shape counts;
  for (const Json& count : entry[key]) {
    if (!count.is_number_unsigned() || count.get<int64_t>() < 0)
      return std::nullopt;
    counts.push_back(count.get<int64_t>());
  }
  return counts;
}

// Fills in `array`, and returns its offset.
absl::StatusOr<uint64_t> ParseSafetensor(const Json& entry,
                                         StoredArray& array) {
  ArrayInfo& info = array.info;
  info.shape = CountsAt(entry, "shape");
  const std::optional<Shape> range = CountsAt(entry, "data_offsets");
  if (!info.shape || !range || range->size() != 2 ||
      range->front() > range->back() || !entry.contains("dtype") ||
      !entry["dtype"].is_string()) {
    return DamageError("it needs a dtype, a shape and two data_offsets");
  }
  info.type_name = entry["dtype"];
  array.byte_size = range->back() - range->front();
  for (const auto& [spelling, type] : kSafetensorsTypes) {
    if (spelling != info.type_name) continue;
    info.type = type;
    TOCO_ASSIGN_OR_RETURN(const uint64_t needed,
                          ArrayBytes(*info.shape, ElementBits(type)));
    if (needed != array.byte_size)
      return DamageError("it has {} bytes, but its shape needs {}",
                         *array.byte_size, needed);
  }
  return range->front();
}

absl::StatusOr<std::vector<StoredArray>> ParseSafetensorsHeader(
    std::string_view header) {
  TOCO_ASSIGN_OR_RETURN(
      const Json json,
      WithContext("its header", ParseJson(header.substr(sizeof(uint64_t)))));
  std::multimap<std::pair<uint64_t, uint64_t>, StoredArray> by_range;
  for (const auto& [name, entry] : json.items()) {
    if (name == "__metadata__") continue;
    StoredArray array;
    array.info.name = name;
    TOCO_ASSIGN_OR_RETURN(const uint64_t offset,
                          WithContext(name, ParseSafetensor(entry, array)));
    const std::pair range(offset, *array.byte_size);
    by_range.emplace(range, std::move(array));
  }
  std::vector<StoredArray> arrays;
  uint64_t end = 0;
  for (auto& [range, array] : by_range) {
    if (range.first != end)
      return DamageError(
          "{}: it overlaps the tensor before it, or leaves a gap",
          array.info.name);
    end += range.second;
    arrays.push_back(std::move(array));
  }
  return arrays;
}

}  // namespace

ArrayFormat SafetensorsFormat() {
  return {sizeof(uint64_t), SafetensorsHeaderBytes, ParseSafetensorsHeader};
}

}  // namespace toco_log
