// FlatBuffers gives null for an absent vector or string. These give an empty
// view instead. For the .tflite reader only.

#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_FLATBUFFER_VIEWS_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_FLATBUFFER_VIEWS_H_

#include <flatbuffers/flatbuffers.h>

#include <cstdint>
#include <string_view>

#include "libtoco_log/model/model.h"

namespace toco_log {

template <typename T>
const flatbuffers::Vector<T>& OrEmpty(const flatbuffers::Vector<T>* vector) {
  // A vector is its length followed by its elements.
  static constexpr flatbuffers::uoffset_t kNoElements = 0;
  return vector != nullptr
             ? *vector
             : *reinterpret_cast<const flatbuffers::Vector<T>*>(&kNoElements);
}

inline std::string_view View(const flatbuffers::String* text) {
  if (text == nullptr) return {};
  return {text->c_str(), text->size()};
}

inline const uint8_t* UnsignedData(std::string_view bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.data());
}

// The elements as raw bytes. Read 64-bit ones this way: the verifier does not
// check that they are aligned.
template <typename T>
std::string_view RawBytes(const flatbuffers::Vector<T>* vector) {
  return {reinterpret_cast<const char*>(OrEmpty(vector).Data()),
          OrEmpty(vector).size() * sizeof(T)};
}

inline Indices ToIndices(const flatbuffers::Vector<int32_t>* list) {
  return {OrEmpty(list).begin(), OrEmpty(list).end()};
}

// How far into `file` the object at `address` starts.
inline uint64_t OffsetIn(std::string_view file, const void* address) {
  return reinterpret_cast<uintptr_t>(address) -
         reinterpret_cast<uintptr_t>(file.data());
}

// Where the elements of `vector` lie in `file`.
template <typename T>
Buffer Locate(std::string_view file, const flatbuffers::Vector<T>* vector) {
  const std::string_view bytes = RawBytes(vector);
  return {bytes.empty() ? 0 : OffsetIn(file, bytes.begin()), bytes.size(), {}};
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_FLATBUFFER_VIEWS_H_
