#ifndef LIBTOCO_LOG_SRC_IO_ARCHIVE_SLICE_CONTAINER_H_
#define LIBTOCO_LOG_SRC_IO_ARCHIVE_SLICE_CONTAINER_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "libtoco_log/src/io/archive/container.h"

namespace toco_log {

// A container whose members are ranges of its file, with no checksums.
class SliceContainer : public Container {
 public:
  SliceContainer(Bytes file, size_t max_members)
      : file_(std::move(file)), max_members_(max_members) {}

  // Fails if the member ends past the file, or is one too many.
  absl::Status Add(Member member, uint64_t offset);

  const std::vector<Member>& members() const override { return members_; }
  absl::StatusOr<Bytes> Peek(size_t index, uint64_t size) const override;
  absl::StatusOr<Bytes> Open(size_t index) const override {
    return Peek(index, UINT64_MAX);
  }

 private:
  Bytes file_;
  size_t max_members_;
  std::vector<Member> members_;
  std::vector<uint64_t> offsets_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_ARCHIVE_SLICE_CONTAINER_H_
