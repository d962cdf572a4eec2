#include "libtoco_log/src/io/protected_inputs.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/folder.h"

namespace toco_log {
namespace {

// Device, inode and time of creation. The time tells a deleted input from a
// new file that got its inode.
using FileId = std::tuple<uint32_t, uint32_t, uint64_t, int64_t, uint32_t>;

struct InputSet {
  std::mutex mutex;
  int protections = 0;
  std::set<FileId> files;
};

InputSet& Inputs() {
  static InputSet inputs;
  return inputs;
}

// Identifies the regular file at `path`, or for "-" the one at `descriptor`.
std::optional<FileId> FindFileId(const std::string& path, int descriptor) {
  struct statx info = {};
  constexpr unsigned kFields = STATX_TYPE | STATX_INO | STATX_BTIME;
  const int result = path == "-"
                         ? statx(descriptor, "", AT_EMPTY_PATH, kFields, &info)
                         : statx(AT_FDCWD, path.c_str(), 0, kFields, &info);
  if (result != 0 || !S_ISREG(info.stx_mode)) return std::nullopt;
  return FileId(info.stx_dev_major, info.stx_dev_minor, info.stx_ino,
                info.stx_btime.tv_sec, info.stx_btime.tv_nsec);
}

void RecordInput(const std::optional<FileId>& file) {
  const std::scoped_lock lock(Inputs().mutex);
  if (file && Inputs().protections > 0) Inputs().files.insert(*file);
}

}  // namespace

InputProtection::InputProtection() {
  const std::scoped_lock lock(Inputs().mutex);
  ++Inputs().protections;
}

InputProtection::~InputProtection() {
  const std::scoped_lock lock(Inputs().mutex);
  if (--Inputs().protections == 0) Inputs().files.clear();
}

void ProtectInput(const std::string& path) {
  RecordInput(FindFileId(path, STDIN_FILENO));
}

void ProtectInput(int descriptor) { RecordInput(FindFileId("-", descriptor)); }

void ProtectInputsBelow(const std::string& folder) {
  for (const std::string& file : ListFilesBelow(folder).paths)
    ProtectInput(file);
}

absl::Status EnsureOutputIsNotInput(const std::string& path) {
  const std::optional<FileId> file = FindFileId(path, STDOUT_FILENO);
  const std::scoped_lock lock(Inputs().mutex);
  if (!file || !Inputs().files.contains(*file)) return absl::OkStatus();
  return InvalidError("{}: this input is also the output; choose another name",
                      path == "-" ? "standard output" : path);
}

}  // namespace toco_log
