// Globs for the paths in a store. docs/toco-audit.md gives their meaning.

#ifndef LIBTOCO_LOG_SRC_AUDIT_STORE_PATH_GLOBS_H_
#define LIBTOCO_LOG_SRC_AUDIT_STORE_PATH_GLOBS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace toco_log {

// A member's '!' separates names as '/' does.
std::string WithSlashes(std::string_view path);

// Appends `glob`, which starts from `folder`, as one or two absolute globs.
void AddPathGlob(const std::string& folder, std::string_view glob,
                 std::vector<std::string>& globs);

// Where a file is, however its path was spelled.
class Location {
 public:
  static Location OfFolder(const std::string& path);
  static Location OfFile(const std::string& path);

  // Keeps the names behind the first `link_start` bytes of `path`, even if they
  // are links.
  static Location BehindLink(const std::string& path, size_t link_start);

  // A file in this folder, or a member of this archive.
  Location Child(std::string_view name) const;

  // The absolute path as it was spelled.
  const std::string& absolute() const { return absolute_; }

  // The absolute path, with the links among its folders resolved.
  const std::string& resolved() const { return resolved_; }

 private:
  std::string absolute_;
  std::string resolved_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_STORE_PATH_GLOBS_H_
