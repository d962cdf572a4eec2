#include "libtoco_log/src/io/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/environment.h"
#include "libtoco_log/src/io/mapped_file.h"

namespace toco_log {
namespace {

absl::StatusOr<FileDescriptor> CreateNamelessFile() {
  const std::string folder =
      GetEnv("TMPDIR").empty() ? "/tmp" : GetEnv("TMPDIR");
  std::string name = "a temporary file in " + folder + " (see TMPDIR)";
  std::string path = folder + "/toco-log-XXXXXX";
  const int number = mkostemp(path.data(), O_CLOEXEC);
  if (number < 0) return SystemError(name, errno);
  unlink(path.c_str());
  return FileDescriptor(number, std::move(name));
}

}  // namespace

absl::Status Spool::Append(std::string_view data) {
  size_ += data.size();
  if (size_ <= kMaxBytesInMemory) {
    memory_.append(data);
    return absl::OkStatus();
  }
  if (!file_) {
    TOCO_ASSIGN_OR_RETURN(file_, CreateNamelessFile());
    TOCO_RETURN_IF_ERROR(file_->Write(std::exchange(memory_, {})));
  }
  return file_->Write(data);
}

absl::StatusOr<Bytes> Spool::Finish() && {
  if (file_) return MapFile(*file_, size_);
  return Bytes(std::move(memory_));
}

absl::StatusOr<Bytes> Aligned(Bytes bytes) {
  if (reinterpret_cast<uintptr_t>(bytes.view().data()) % 8 == 0) return bytes;
  Spool copy;
  absl::Status status;
  bytes.ForEachChunk([&](std::string_view chunk) {
    if (status.ok()) status = copy.Append(chunk);
  });
  TOCO_RETURN_IF_ERROR(status);
  return std::move(copy).Finish();
}

}  // namespace toco_log
