#include "libtoco_log/capture/old_logs.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "libtoco_log/io/gzip.h"
#include "libtoco_log/io/input_file.h"
#include "libtoco_log/io/number_text.h"
#include "libtoco_log/io/output_file.h"
#include "libtoco_log/io/status.h"

namespace toco_log {
namespace {

constexpr std::string_view kGzipEnd = ".gz";

// A 0 in `pattern` stands for any digit.
bool FitsDigits(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, [](char byte, char wanted) {
    return wanted == '0' ? absl::ascii_isdigit(byte) : byte == wanted;
  });
}

bool IsOldLogEnd(std::string_view end, Rotation::Kind kind) {
  if (kind == Rotation::Kind::kBySize) return FitsDigits(end, ".000000000");
  const std::string period =
      kind == Rotation::Kind::kDaily ? ".0000-00-00" : ".0000-00-00T00";
  return FitsDigits(end, period) || FitsDigits(end, period + "_000000000");
}

absl::Status GzipFile(const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  TOCO_ASSIGN_OR_RETURN(OutputFile output,
                        OutputFile::Open(path + std::string(kGzipEnd)));
  TOCO_RETURN_IF_ERROR(std::move(input).Stream([&](std::string_view chunk) {
    const absl::StatusOr<std::string> member = Gzip(chunk);
    return member.ok() ? output.Write(*member) : member.status();
  }));
  TOCO_RETURN_IF_ERROR(std::move(output).Commit());
  // It must be no more open to others than the log was.
  std::error_code error;
  std::filesystem::permissions(
      path + std::string(kGzipEnd),
      std::filesystem::status(path, error).permissions(), error);
  return unlink(path.c_str()) == 0 ? absl::OkStatus()
                                   : SystemError(path, errno);
}

}  // namespace

std::map<std::string, bool> OldLogs::List() const {
  const std::filesystem::path log = path_;
  const std::string stem = log.filename();
  std::map<std::string, bool> found;
  std::error_code error;
  for (std::filesystem::directory_iterator
           entry(log.parent_path() / ".", error),
       end;
       !error && entry != end; entry.increment(error)) {
    std::string name = entry->path().filename();
    if (!name.starts_with(stem)) continue;
    name.erase(0, stem.size());
    const bool is_gzipped = name.ends_with(kGzipEnd);
    if (is_gzipped) name.resize(name.size() - kGzipEnd.size());
    if (IsOldLogEnd(name, rotation_.kind)) found[path_ + name] |= !is_gzipped;
  }
  return found;
}

absl::Status OldLogs::Retire(const std::string& period) {
  absl::Status tidied = Await();
  const std::map<std::string, bool> old = List();
  std::string name = path_ + "." + period;
  // A period comes again if the clock is put back.
  const auto after = old.lower_bound(name + "~");
  const std::string last = after == old.begin() ? "" : std::prev(after)->first;
  if (period.empty() || last.starts_with(name)) {
    if (!period.empty()) name += '_';
    name += fmt::format(
        "{:09}",
        ParseNumber<uint64_t>(last.substr(std::min(name.size(), last.size())))
                .value_or(0) +
            1);
  }
  if (std::rename(path_.c_str(), name.c_str()) != 0)
    return SystemError(path_ + ": cannot roll it over", errno);
  if (rotation_.gzip || rotation_.keep)
    tidying_ = std::async(&OldLogs::Tidy, this);
  return tidied;
}

absl::Status OldLogs::Tidy() const {
  const std::map<std::string, bool> old = List();
  absl::Status status;
  for (uint64_t left = old.size(); const auto& [name, is_plain] : old) {
    if (left-- <= rotation_.keep.value_or(UINT64_MAX)) {
      if (rotation_.gzip && is_plain) status.Update(GzipFile(name));
      continue;
    }
    for (const std::string& file : {name, name + std::string(kGzipEnd)}) {
      if (unlink(file.c_str()) != 0 && errno != ENOENT)
        status.Update(SystemError(file, errno));
    }
  }
  return status;
}

absl::Status OldLogs::Await() {
  return tidying_.valid() ? tidying_.get() : absl::OkStatus();
}

}  // namespace toco_log
