#include "libtoco_log/src/audit/store/path_globs.h"

#include <filesystem>
#include <system_error>

#include "absl/strings/str_replace.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {

std::string WithSlashes(std::string_view path) {
  return absl::StrReplaceAll(std::string(path), {{"[!", "[!"}, {"!", "/"}});
}

void AddPathGlob(const std::string& folder, std::string_view glob,
                 std::vector<std::string>& globs) {
  // A leading slash may be meant as in .gitignore.
  if (glob.starts_with('/')) globs.push_back(WithSlashes(glob));
  const std::string start = absl::StrReplaceAll(
      Location::OfFolder(folder).resolved(),
      {{"\\", "\\\\"}, {"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}});
  const bool is_at_any_depth = glob.starts_with('*') && !Contains(glob, '/');
  const std::filesystem::path whole =
      start + (is_at_any_depth ? "/**/" : "/") + std::string(glob);
  globs.push_back(WithSlashes(whole.lexically_normal().string()));
}

Location Location::OfFolder(const std::string& path) {
  std::error_code error;
  const std::filesystem::path absolute =
      std::filesystem::absolute(path.empty() ? "." : path, error);
  const std::filesystem::path resolved =
      std::filesystem::canonical(absolute, error);
  Location location;
  location.absolute_ = absolute.lexically_normal();
  location.resolved_ = error ? location.absolute_ : resolved.string();
  return location;
}

Location Location::OfFile(const std::string& path) {
  const size_t start = path.rfind('/') + 1;
  const std::string name = path.substr(start);
  if (name.empty() || name == "." || name == "..") return OfFolder(path);
  return OfFolder(path.substr(0, start)).Child(name);
}

Location Location::BehindLink(const std::string& path, size_t link_start) {
  return OfFolder(path.substr(0, link_start)).Child(path.substr(link_start));
}

Location Location::Child(std::string_view name) const {
  Location child = *this;
  for (std::string* path : {&child.absolute_, &child.resolved_}) {
    if (!name.empty())
      path->append(path->ends_with('/') ? "" : "/").append(name);
  }
  return child;
}

}  // namespace toco_log
