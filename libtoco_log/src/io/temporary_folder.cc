#include "libtoco_log/src/io/temporary_folder.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "libtoco_log/base/status.h"

namespace toco_log {

namespace fs = std::filesystem;

absl::StatusOr<std::string> TemporaryPrefix() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error)
    return SystemError("a temporary folder (see TMPDIR)", error.value());
  return fs::absolute(parent, error) / "toco-";
}

absl::StatusOr<std::shared_ptr<const std::string>> MakeTemporaryFolder() {
  TOCO_ASSIGN_OR_RETURN(std::string path, TemporaryPrefix());
  path += "XXXXXX";
  if (mkdtemp(path.data()) == nullptr) return SystemError(path, errno);
  const auto remove = [](const std::string* folder) {
    std::error_code ignored;
    fs::remove_all(*folder, ignored);
    delete folder;
  };
  return std::shared_ptr<const std::string>(new std::string(path), remove);
}

}  // namespace toco_log
