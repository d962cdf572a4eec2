// A .npy file is a magic string, a version, the length of a header, the header
// as a Python dictionary, and the elements.

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

absl::StatusOr<uint64_t> NpyHeaderBytes(std::string_view prefix) {
  constexpr uint64_t kMaxBytes = 1 << 20;
  if (!IsNpy(prefix)) return InvalidError("not a .npy file");
  const int version = ElementAt<uint8_t>(prefix, kNpyMagic.size());
  if (version < 1 || version > 3)
    return InvalidError("version {} of .npy is not known", version);
  const std::string_view length = prefix.substr(kNpyMagic.size() + 2);
  const uint64_t size = version == 1
                            ? 10 + uint64_t{ElementAt<uint16_t>(length, 0)}
                            : 12 + uint64_t{ElementAt<uint32_t>(length, 0)};
  if (size > kMaxBytes)
    return LimitError("its header is larger than the limit of 1 MiB");
  return size;
}

// The text from the value of `key` on. `dictionary` has no blanks or double
// quotes.
std::string_view NpyValue(std::string_view dictionary, std::string_view key) {
  const size_t place = dictionary.rfind(fmt::format("'{}':", key));
  if (place == std::string_view::npos) return "";
  return dictionary.substr(place + key.size() + 3);
}

// The type of a description such as "<f4".
ElementType NpyType(std::string_view description) {
  description = TrimFront(description, "<>|=");
  if (description == "b1") return ElementType::kBool;
  for (const std::string_view stem : {"float", "int", "uint", "complex"}) {
    if (!description.starts_with(stem.front())) continue;
    const int bytes = ParseNumber<uint8_t>(description.substr(1)).value_or(0);
    return ElementTypeFromName(fmt::format("{}{}", stem, 8 * bytes));
  }
  return ElementType::kUnknown;
}

absl::StatusOr<std::vector<StoredArray>> ParseNpyHeader(
    std::string_view header) {
  std::string dictionary(header);
  std::erase(dictionary, ' ');
  std::ranges::replace(dictionary, '"', '\'');
  const std::string_view type = NpyValue(dictionary, "descr");
  const std::string_view order = NpyValue(dictionary, "fortran_order");
  const auto [sizes, after_sizes] =
      SplitOnce(NpyValue(dictionary, "shape"), ')');
  if (type.empty() || !sizes.starts_with('(') || after_sizes.empty() ||
      !(order.starts_with("True") || order.starts_with("False"))) {
    return DamageError(
        "its header is damaged: it needs descr, fortran_order and shape");
  }

  StoredArray array;
  ArrayInfo& info = array.info;
  info.type_name = type.starts_with('\'')
                       ? SplitOnce(type.substr(1), '\'').first
                       : "structured";
  info.type = NpyType(info.type_name);
  info.is_big_endian = info.type_name.starts_with('>');
  info.is_column_major = order.starts_with("True");
  info.shape.emplace();
  for (std::string_view size : Split(sizes.substr(1), ',')) {
    if (size.ends_with('L')) size.remove_suffix(1);  // As Python 2 wrote it.
    info.shape->push_back(ParseNumber<int64_t>(size).value_or(-1));
  }
  if (info.type != ElementType::kUnknown) {
    TOCO_ASSIGN_OR_RETURN(array.byte_size,
                          ArrayBytes(*info.shape, ElementBits(info.type)));
  }
  return std::vector{array};
}

}  // namespace

bool IsNpy(std::string_view head) { return head.starts_with(kNpyMagic); }

ArrayFormat NpyFormat() { return {12, NpyHeaderBytes, ParseNpyHeader}; }

}  // namespace toco_log
