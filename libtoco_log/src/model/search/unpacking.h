// Opens the members of archives, within limits that stop an archive bomb.

#ifndef LIBTOCO_LOG_SRC_MODEL_SEARCH_UNPACKING_H_
#define LIBTOCO_LOG_SRC_MODEL_SEARCH_UNPACKING_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/archive/container.h"

namespace toco_log {

absl::Status CompressionDamageError();

// How much may still be unpacked from one file and all the archives in it.
class UnpackBudget {
 public:
  explicit UnpackBudget(uint64_t file_bytes);

  // The .tflite models in a zip have an allowance before the limit on the ratio
  // applies: weights that are all zero pack that well.
  absl::Status Spend(uint64_t bytes, bool is_zipped_tflite);

  // All of a file that is compressed with gzip, xz, zstd or bzip2.
  absl::StatusOr<Bytes> Unpack(const Bytes& packed);

 private:
  static constexpr uint64_t kMaxUnpackedBytes = uint64_t{16} << 30;

  uint64_t total_left_ = kMaxUnpackedBytes;
  uint64_t tflite_allowance_ = uint64_t{512} << 20;
  uint64_t left_by_ratio_;
};

// Opens the members of one container, by index or as each other's siblings.
class MemberIndex {
 public:
  // `budget` may be null if no member is compressed.
  MemberIndex(std::shared_ptr<const Container> container,
              std::shared_ptr<UnpackBudget> budget)
      : container_(std::move(container)), budget_(std::move(budget)) {}

  absl::StatusOr<Bytes> Open(size_t index, bool is_tflite) const;

  // The member `name` in the folder of member `index`, or NotFound.
  absl::StatusOr<Bytes> OpenSibling(size_t index, std::string_view name);

 private:
  std::shared_ptr<const Container> container_;
  std::shared_ptr<UnpackBudget> budget_;
  // Filled on first use.
  std::map<std::string_view, size_t> index_by_name_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_SEARCH_UNPACKING_H_
