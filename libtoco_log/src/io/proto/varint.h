// This folder reads and writes protobuf's encodings, and TFRecord framing.

#ifndef LIBTOCO_LOG_SRC_IO_PROTO_VARINT_H_
#define LIBTOCO_LOG_SRC_IO_PROTO_VARINT_H_

#include <google/protobuf/io/coded_stream.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace toco_log {

// Appends `value` as a protobuf varint.
inline void AppendVarint(uint64_t value, std::string& wire) {
  std::array<uint8_t, 10> bytes = {};
  const uint8_t* end =
      google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(
          value, bytes.data());
  wire.append(reinterpret_cast<const char*>(bytes.data()), end - bytes.data());
}

inline void AppendVarintField(int number, int64_t value, std::string& wire) {
  AppendVarint(number << 3, wire);
  AppendVarint(value, wire);
}

inline void AppendBytesField(int number, std::string_view bytes,
                             std::string& wire) {
  AppendVarint((number << 3) | 2, wire);
  AppendVarint(bytes.size(), wire);
  wire += bytes;
}

// Removes the varint that `wire` starts with. Returns whether there was one.
inline bool TakeVarint(std::string_view& wire, uint64_t& value) {
  value = 0;
  for (unsigned shift = 0; shift < 64 && !wire.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(wire.front());
    wire.remove_prefix(1);
    value |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return true;
  }
  return false;
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_PROTO_VARINT_H_
