// Reading a tensor's elements from raw little-endian bytes.

#ifndef LIBTOCO_LOG_TENSOR_ELEMENTS_H_
#define LIBTOCO_LOG_TENSOR_ELEMENTS_H_

#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/tensor/element_type.h"

namespace toco_log {

// The element at `index` of raw bytes, which need not be aligned.
template <typename T>
T ElementAt(std::string_view bytes, size_t index) {
  T value = 0;
  std::memcpy(&value, &bytes[index * sizeof(T)], sizeof(T));
  return value;
}

template <typename T>
void AppendElement(T value, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

template <typename T>
std::string_view BytesOf(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

// Whether RealAt takes `type`: bool, the integers, quantized or not, and the
// real floats.
bool IsReal(ElementType type);

// The element at `index`, as the nearest double. Elements of under 8 bits fill
// a byte from its low end.
double RealAt(ElementType type, std::string_view bytes, size_t index);

// RealAt for each of the first `count` elements.
std::vector<double> RealsOf(ElementType type, std::string_view bytes,
                            size_t count);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TENSOR_ELEMENTS_H_
