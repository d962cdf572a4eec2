#ifndef LIBTOCO_LOG_SRC_IO_OUTPUT_FILE_H_
#define LIBTOCO_LOG_SRC_IO_OUTPUT_FILE_H_

#include <sys/types.h>

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// A destination that changes only on Commit(): data goes to a temporary file
// beside it, which is then renamed. Standard output, devices and FIFOs are
// written directly. Writes are buffered, except to a terminal. A file that was
// taken as an input is never written; see protected_inputs.h.
class OutputFile {
 public:
  // "-" is standard output. A symbolic link is followed, and a file that is
  // replaced keeps its permissions.
  static absl::StatusOr<OutputFile> Open(const std::string& path);

  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&&) = delete;

  // Discards a temporary file that was not committed. A direct output gets the
  // rest of the buffer, since earlier parts have reached it already.
  ~OutputFile();

  bool IsTerminal() const { return is_terminal_; }

  // The file has this mode from the moment that it appears.
  void SetPermissions(mode_t mode);

  // Compresses all that is written from now on.
  void EnableGzip() { is_gzipped_ = true; }

  // If SIGPIPE is ignored, these return Cancelled for a pipe without a reader.
  absl::Status Write(std::string_view data);
  absl::Status Flush();
  absl::Status Commit() &&;

 private:
  explicit OutputFile(FileDescriptor file);

  absl::Status WriteUnbuffered(std::string_view data) const;

  FileDescriptor file_;
  bool is_terminal_;
  bool is_gzipped_ = false;
  std::string buffer_;
  std::string temporary_path_;  // Empty while the file has no name.
  std::string final_path_;      // Empty for a direct write.
};

// Replaces the file at `path` with `data`, as OutputFile does.
absl::Status WriteFile(const std::string& path, std::string_view data);

// Makes the folder `path`, and those above it, unless it is there.
absl::Status MakeFolder(const std::string& path);

// Whether two open descriptors lead to the same file, pipe or terminal.
bool SharesFile(int first, int second);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_OUTPUT_FILE_H_
