#include "libtoco_log/src/training/log/example_writer.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>
#include <tuple>
#include <type_traits>
#include <vector>

#include "libtoco_log/base/status.h"

namespace toco_log {
namespace {

using google::protobuf::io::CodedOutputStream;

// The tags of fields 1 to 3, for a string or a message.
constexpr uint8_t kField1 = 0x0a;
constexpr uint8_t kField2 = 0x12;
constexpr uint8_t kField3 = 0x1a;

size_t FieldBytes(size_t content) {
  return 1 + CodedOutputStream::VarintSize64(content) + content;
}

uint8_t* OpenField(uint8_t tag, size_t content, uint8_t* out) {
  *out = tag;
  return CodedOutputStream::WriteVarint64ToArray(content, out + 1);
}

// Varints below this are one byte, as most values of a log are.
constexpr uint64_t kOneByte = 0x80;

// A negative number is written as 64 bits, whatever its type.
template <typename T>
uint64_t VarintAt(std::string_view values, size_t index) {
  return static_cast<int64_t>(ElementAt<T>(values, index));
}

// The values of one step, as a packed list.
template <typename T>
size_t PackedBytes(std::string_view values) {
  if constexpr (std::is_floating_point_v<T>) {
    return values.size() / sizeof(T) * sizeof(float);
  } else {
    size_t size = values.size() / sizeof(T);
    for (size_t index = 0; index < values.size() / sizeof(T); ++index) {
      const uint64_t value = VarintAt<T>(values, index);
      if (value >= kOneByte) [[unlikely]]
        size += CodedOutputStream::VarintSize64(value) - 1;
    }
    return size;
  }
}

// Most features are one integer a step. Each of its three lengths is then one
// byte, which makes it several times cheaper to write.
constexpr size_t kScalarFrameBytes = 6;

// The bytes before a scalar of `size` bytes, as a little-endian word.
constexpr uint64_t ScalarFrame(uint64_t size) {
  return kField1 | (size + 4) << 8U | uint64_t{kField3} << 16U |
         (size + 2) << 24U | uint64_t{kField1} << 32U | size << 40U;
}

// Writes each scalar of `list`, and returns the end. It may write one byte past
// that.
template <typename T>
uint8_t* WriteScalars(std::string_view list, uint8_t* out) {
  for (size_t step = 0; step < list.size() / sizeof(T); ++step) {
    const uint64_t value = VarintAt<T>(list, step);
    if (value < kOneByte) [[likely]] {
      std::ignore = CodedOutputStream::WriteLittleEndian64ToArray(
          ScalarFrame(1) | value << (8 * kScalarFrameBytes), out);
      out += kScalarFrameBytes + 1;
    } else {
      std::ignore = CodedOutputStream::WriteLittleEndian64ToArray(
          ScalarFrame(CodedOutputStream::VarintSize64(value)), out);
      out = CodedOutputStream::WriteVarint64ToArray(value,
                                                    out + kScalarFrameBytes);
    }
  }
  return out;
}

template <typename T>
size_t ListBytes(std::string_view list, size_t step_bytes) {
  if (std::is_integral_v<T> && step_bytes == sizeof(T))
    return (list.size() / sizeof(T) * kScalarFrameBytes) + PackedBytes<T>(list);
  size_t size = 0;
  for (size_t start = 0; start < list.size(); start += step_bytes) {
    size += FieldBytes(
        FieldBytes(FieldBytes(PackedBytes<T>({&list[start], step_bytes}))));
  }
  return size;
}

template <typename T>
uint8_t* WriteList(std::string_view list, size_t step_bytes, uint8_t* out) {
  constexpr bool kIsFloat = std::is_floating_point_v<T>;
  if constexpr (!kIsFloat) {
    if (step_bytes == sizeof(T)) return WriteScalars<T>(list, out);
  }
  for (size_t start = 0; start < list.size(); start += step_bytes) {
    const std::string_view values(&list[start], step_bytes);
    const size_t packed = PackedBytes<T>(values);
    out = OpenField(kField1, FieldBytes(FieldBytes(packed)), out);
    out = OpenField(kIsFloat ? kField2 : kField3, FieldBytes(packed), out);
    out = OpenField(kField1, packed, out);
    for (size_t index = 0; index < step_bytes / sizeof(T); ++index) {
      if constexpr (kIsFloat) {
        const auto value = static_cast<float>(ElementAt<T>(values, index));
        std::memcpy(out, &value, sizeof(value));
        out += sizeof(value);
      } else {
        out = CodedOutputStream::WriteVarint64ToArray(
            VarintAt<T>(values, index), out);
      }
    }
  }
  return out;
}

}  // namespace

absl::StatusOr<std::string> EncodeExample(const Trajectory& trajectory) {
  const LogSchema& schema = trajectory.schema;
  std::vector<size_t> order(schema.list_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t list) -> std::string_view {
    return schema.list(list).name();
  });

  std::vector<size_t> list_bytes(order.size());
  const auto entry_bytes = [&](size_t list) {
    return FieldBytes(schema.list(list).name().size()) +
           FieldBytes(list_bytes[list]);
  };
  size_t all_lists = 0;
  for (const size_t list : order) {
    const TensorSpec& spec = schema.list(list);
    list_bytes[list] = WithElementType(spec, [&]<typename T>(T /*zero*/) {
      return ListBytes<T>(trajectory.lists[list], spec.byte_size());
    });
    all_lists += FieldBytes(entry_bytes(list));
  }
  if (FieldBytes(all_lists) > std::numeric_limits<int32_t>::max()) {
    return LimitError("context '{}' is past a SequenceExample's limit of 2 GiB",
                      trajectory.context);
  }

  // The extra byte is for WriteScalars, which may write one past its end.
  std::string wire(FieldBytes(all_lists) + 1, '\0');
  uint8_t* out =
      OpenField(kField2, all_lists, reinterpret_cast<uint8_t*>(wire.data()));
  for (const size_t list : order) {
    const TensorSpec& spec = schema.list(list);
    out = OpenField(kField1, entry_bytes(list), out);
    out = std::ranges::copy(spec.name(),
                            OpenField(kField1, spec.name().size(), out))
              .out;
    out = OpenField(kField2, list_bytes[list], out);
    out = WithElementType(spec, [&]<typename T>(T /*zero*/) {
      return WriteList<T>(trajectory.lists[list], spec.byte_size(), out);
    });
  }
  wire.pop_back();
  return wire;
}

}  // namespace toco_log
