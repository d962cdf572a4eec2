#include "libtoco_log/src/capture/sinks/old_logs.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <string_view>
#include <system_error>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/folder.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/output_file.h"
#include "libtoco_log/src/io/protected_inputs.h"

namespace toco_log {
namespace {

constexpr std::string_view kGzipSuffix = ".gz";

bool IsOldLogSuffix(std::string_view end, Rotation::Kind kind) {
  if (kind == Rotation::Kind::kBySize) return MatchesDigits(end, ".#########");
  const std::string period =
      kind == Rotation::Kind::kDaily ? ".####-##-##" : ".####-##-##T##";
  return MatchesDigits(end, period) ||
         MatchesDigits(end, period + "_#########");
}

bool IsNameTaken(const std::string& name) {
  return access(name.c_str(), F_OK) == 0 ||
         access((name + std::string(kGzipSuffix)).c_str(), F_OK) == 0;
}

absl::Status RemoveOldLog(const std::string& path) {
  TOCO_RETURN_IF_ERROR(EnsureOutputIsNotInput(path));
  if (unlink(path.c_str()) == 0 || errno == ENOENT) return absl::OkStatus();
  return SystemError(path, errno);
}

absl::Status GzipFile(const std::string& path) {
  TOCO_RETURN_IF_ERROR(EnsureOutputIsNotInput(path));
  struct stat info = {};
  if (stat(path.c_str(), &info) != 0) return SystemError(path, errno);
  TOCO_ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  input.LeaveUnprotected();
  TOCO_ASSIGN_OR_RETURN(OutputFile output,
                        OutputFile::Open(path + std::string(kGzipSuffix)));
  output.SetPermissions(info.st_mode);
  output.EnableGzip();
  TOCO_RETURN_IF_ERROR(std::move(input).Stream(
      [&](std::string_view chunk) { return output.Write(chunk); }));
  TOCO_RETURN_IF_ERROR(std::move(output).Commit());
  return RemoveOldLog(path);
}

}  // namespace

void OldLogs::List() {
  // The larger the folder, the more seldom it is read, so that a rollover takes
  // constant time on average. Files that others remove are still noticed.
  constexpr size_t kEntriesPerRollover = 16;
  const std::filesystem::path log = path_;
  const std::string stem = log.filename();
  names_.clear();
  plain_names_.clear();
  const FolderListing listing = ListFolder(log.parent_path() / ".");
  for (const FolderEntry& entry : listing.entries) {
    std::string name = entry.name;
    if (!name.starts_with(stem)) continue;
    name.erase(0, stem.size());
    const bool is_gzipped = name.ends_with(kGzipSuffix);
    if (is_gzipped) name.resize(name.size() - kGzipSuffix.size());
    if (!IsOldLogSuffix(name, rotation_.kind)) continue;
    names_.insert(path_ + name);
    if (rotation_.gzip && !is_gzipped) plain_names_.insert(path_ + name);
  }
  rollovers_until_listing_ = 1 + (listing.entries.size() / kEntriesPerRollover);
}

std::string OldLogs::NextName(const std::string& period) const {
  std::string name = path_ + "." + period;
  // A period repeats if the clock is set back.
  const auto after = names_.lower_bound(name + "~");
  const std::string last = after == names_.begin() ? "" : *std::prev(after);
  if (period.empty() || last.starts_with(name)) {
    if (!period.empty()) name += '_';
    const std::string digits = last.substr(std::min(name.size(), last.size()));
    name += fmt::format("{:09}", ParseNumber<uint64_t>(digits).value_or(0) + 1);
  }
  return name;
}

absl::Status OldLogs::RollOver(const std::string& period) {
  absl::Status earlier_status = Await();
  if (rollovers_until_listing_ == 0 || IsNameTaken(NextName(period))) List();
  --rollovers_until_listing_;
  const std::string name = NextName(period);
  if (std::rename(path_.c_str(), name.c_str()) != 0)
    return SystemError(path_ + ": cannot roll it over", errno);
  names_.insert(name);
  if (rotation_.gzip) plain_names_.insert(name);
  if (rotation_.gzip || rotation_.keep)
    background_work_ = std::async(&OldLogs::CompressAndPrune, this);
  return earlier_status;
}

absl::Status OldLogs::CompressAndPrune() {
  absl::Status status;
  while (names_.size() > rotation_.keep.value_or(UINT64_MAX)) {
    const std::string name = names_.extract(names_.begin()).value();
    plain_names_.erase(name);
    status.Update(RemoveOldLog(name));
    status.Update(RemoveOldLog(name + std::string(kGzipSuffix)));
  }
  for (const std::string& name : std::exchange(plain_names_, {}))
    status.Update(GzipFile(name));
  return status;
}

absl::Status OldLogs::Await() {
  return background_work_.valid() ? background_work_.get() : absl::OkStatus();
}

}  // namespace toco_log
