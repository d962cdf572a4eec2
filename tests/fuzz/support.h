// What the fuzz targets share.

#ifndef TESTS_FUZZ_SUPPORT_H_
#define TESTS_FUZZ_SUPPORT_H_

#include <fmt/format.h>
#include <sys/mman.h>

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log::test {

inline void Require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

// A size that the input picks, so that the fuzzer tries many.
inline size_t PieceSize(std::string_view bytes) {
  return 1 + (bytes.size() % 61);
}

inline void FeedInPieces(std::string_view bytes, size_t size,
                         const std::function<void(std::string_view)>& feed) {
  for (size_t start = 0; start < bytes.size(); start += size)
    feed(bytes.substr(start, size));
}

// For the readers that take a path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes)
      : file_(memfd_create("input", 0), "input") {
    Require(file_.Write(bytes).ok(), "an input can be written");
  }

  std::string path() const {
    return fmt::format("/proc/self/fd/{}", file_.number());
  }

 private:
  FileDescriptor file_;
};

}  // namespace toco_log::test

#endif  // TESTS_FUZZ_SUPPORT_H_
