#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_BUFFERS_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_BUFFERS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/model/size_budget.h"

namespace toco_log {
namespace tflite {
struct Model;
struct Tensor;
}  // namespace tflite

// Fails unless `index` names one of `count` things of the kind `noun`.
absl::Status CheckIndex(std::string_view noun, int64_t index, uint64_t count);

// Locates the data of a .tflite file, which may be in the FlatBuffer, after it,
// or in another file. It never touches the weights themselves.
class TfliteBuffers {
 public:
  // `file` must outlive this object.
  explicit TfliteBuffers(std::string_view file) : file_(file) {}

  // Reads and checks the buffer tables of the verified `model`.
  absl::Status Read(const tflite::Model& model, SizeBudget& budget);

  // The index of the data of `tensor` in Release(), if it is a constant.
  absl::StatusOr<std::optional<uint32_t>> Find(
      const tflite::Tensor& tensor) const;

  const Buffer& At(uint32_t index) const { return buffers_[index]; }

  // The file's own buffer `index`, which is checked.
  absl::StatusOr<Buffer> Own(int64_t index) const;

  // Checks a range of data that follows the FlatBuffer. The result is empty if
  // `offset` is not set.
  absl::StatusOr<Buffer> LocateTrailing(uint64_t offset, uint64_t size);

  // The end of the last data after the FlatBuffer; 0 if there is none.
  uint64_t end() const { return end_; }

  // The file's own buffers in order, then the external ones.
  std::vector<Buffer> Release() && { return std::move(buffers_); }

 private:
  absl::Status ReadExternal(const tflite::Model& model, SizeBudget& budget);

  std::string_view file_;
  std::vector<Buffer> buffers_;
  uint32_t own_count_ = 0;
  std::map<uint32_t, uint32_t> index_by_external_id_;
  uint64_t end_ = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_BUFFERS_H_
