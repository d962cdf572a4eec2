// This folder reads files, pipes and folders, and writes files atomically.

#ifndef LIBTOCO_LOG_SRC_IO_INPUT_FILE_H_
#define LIBTOCO_LOG_SRC_IO_INPUT_FILE_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/progress.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// A file, a pipe or standard input. Look at head(), then read it once, as a
// stream or as a whole. Errors start with name().
class InputFile {
 public:
  // What to do about a FIFO that nobody writes to.
  enum class Fifo : uint8_t {
    kWait,
    kGiveUp,  // After a second, it reads as empty.
  };

  // "-" is standard input.
  static absl::StatusOr<InputFile> Open(const std::string& path,
                                        Fifo fifo = Fifo::kWait);

  const std::string& name() const { return file_.name(); }

  // The first 4 KiB, or all of a shorter input: enough to identify it.
  std::string_view head() const { return head_; }

  // Whether ReadAll can map it.
  bool is_regular_file() const { return mappable_size_.has_value(); }

  // Reading past head() protects the file from being overwritten by an output.
  // This turns that off, for an output that is read back in order to extend it.
  void LeaveUnprotected() { is_protected_ = false; }
  // Protects the file now, whether or not it is read.
  void Protect() const;

  // Passes all of the input to `consume` in constant memory, up to the first
  // error.
  absl::Status Stream(
      const std::function<absl::Status(std::string_view)>& consume,
      const ProgressCallback& progress = {}) &&;

  // All of the input. A regular file is mapped and anything else is spooled, so
  // memory stays small either way.
  absl::StatusOr<Bytes> ReadAll(uint64_t max_bytes,
                                const ProgressCallback& progress = {}) &&;

 private:
  explicit InputFile(FileDescriptor file);
  absl::Status ReadHead();
  absl::StatusOr<size_t> Read(std::span<char> room, uint64_t done);

  FileDescriptor file_;
  std::string head_;
  bool at_end_ = false;
  bool is_protected_ = true;
  std::optional<uint64_t> mappable_size_;
};

// Opens `path`, and reads all of it as ReadAll does.
absl::StatusOr<Bytes> ReadWholeFile(const std::string& path,
                                    uint64_t max_bytes);

// Whether `path` leads to a folder.
bool IsFolder(const std::string& path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_INPUT_FILE_H_
