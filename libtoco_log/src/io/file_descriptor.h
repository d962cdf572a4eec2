#ifndef LIBTOCO_LOG_SRC_IO_FILE_DESCRIPTOR_H_
#define LIBTOCO_LOG_SRC_IO_FILE_DESCRIPTOR_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace toco_log {

// Owns an open descriptor, and the name that errors about it start with.
class FileDescriptor {
 public:
  // Opens `path` with the flags of open(2). A new file gets the usual mode.
  static absl::StatusOr<FileDescriptor> Open(const std::string& path, int flags,
                                             std::string name);

  // A duplicate of `number`, such as standard input.
  static absl::StatusOr<FileDescriptor> Duplicate(int number, std::string name);

  // Takes ownership of `number`.
  FileDescriptor(int number, std::string name);
  FileDescriptor(FileDescriptor&& other) noexcept;
  FileDescriptor& operator=(FileDescriptor&& other) noexcept;
  ~FileDescriptor();

  int number() const { return number_; }
  const std::string& name() const { return name_; }

  // Waits for at least one byte, and returns how many came: 0 at the end.
  absl::StatusOr<size_t> Read(std::span<char> buffer) const;

  // Writes all of `data`. A pipe without a reader gives a Cancelled status.
  absl::Status Write(std::string_view data) const;

  // Closes now, since some file systems report a full disk only then.
  absl::Status Close();

 private:
  int number_;
  std::string name_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_FILE_DESCRIPTOR_H_
