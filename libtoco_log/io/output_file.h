#ifndef LIBTOCO_LOG_IO_OUTPUT_FILE_H_
#define LIBTOCO_LOG_IO_OUTPUT_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/io/file_descriptor.h"

namespace toco_log {

// A destination that changes only on Commit(): data goes to a temporary file
// beside it, which is then renamed. Standard output, devices and FIFOs are
// written directly. Writes are not buffered.
class OutputFile {
 public:
  // "-" is standard output. A symbolic link is followed, and a file that is
  // replaced keeps its permissions.
  static absl::StatusOr<OutputFile> Open(const std::string& path);

  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&&) = delete;

  // Discards what was not committed.
  ~OutputFile();

  bool IsTerminal() const;

  // A pipe without a reader gives a Cancelled status, if SIGPIPE is ignored.
  absl::Status Write(std::string_view data);

  absl::Status Commit() &&;

 private:
  explicit OutputFile(FileDescriptor file);

  FileDescriptor file_;
  std::string temporary_path_;  // Empty while the file has no name.
  std::string final_path_;      // Empty for a direct write.
};

// Replaces the file at `path` with `data`, as OutputFile does.
absl::Status WriteFile(const std::string& path, std::string_view data);

// Makes the folder `path`, and those above it, unless it is there.
absl::Status MakeFolder(const std::string& path);

// Whether two open descriptors lead to the same file, pipe or terminal.
bool SharesFile(int first, int second);

// Whether writing to the path `output` would change the regular file `input`.
// Either may be "-".
bool WouldOverwrite(const std::string& output, const std::string& input);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_OUTPUT_FILE_H_
