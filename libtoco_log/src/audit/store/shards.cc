#include "libtoco_log/src/audit/store/shards.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/checks/rule_settings.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

std::string ShortHash(Sha256& hash) {
  constexpr size_t kDigits = 16;
  return std::move(hash).Finish().substr(0, kDigits);
}

// `globs` from the current folder, if they share more than the root with it.
std::vector<std::string> RelativeGlobs(std::vector<std::string> globs,
                                       const std::filesystem::path& here) {
  const std::string top = here.string().substr(0, here.string().find('/', 1));
  for (std::string& glob : globs) {
    if (glob.starts_with(top + '/'))
      glob = std::filesystem::path(glob).lexically_relative(here);
  }
  return globs;
}

}  // namespace

std::string SpellingOfStore(const std::vector<std::string>& paths) {
  if (paths.empty()) return "";
  std::string common = paths.front() + '/';
  for (const std::string& path : paths) {
    const std::string folder = path + '/';
    common.erase(std::ranges::mismatch(common, folder).in1, common.end());
  }
  common.resize(common.rfind('/') + 1);
  while (common.size() > 1 && common.ends_with('/')) common.pop_back();
  return ToValidUtf8(common);
}

absl::StatusOr<Shard> ParseShard(std::string_view text) {
  const auto [index, count] = SplitOnce(text, '/');
  const Shard shard = {ParseCount(index).value_or(UINT64_MAX),
                       ParseCount(count).value_or(0)};
  if (shard.index < shard.count) return shard;
  return InvalidError("'{}' is not I/N, with I from 0 to N-1", text);
}

uint64_t ShardOf(std::string_view path, uint64_t count) {
  // FNV-1a. Its low bits are weak, so the high half is folded into them.
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : path)
    hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return (hash ^ (hash >> 32U)) % count;
}

std::string HashFileList(const std::vector<Candidate>& files,
                         const AuditOptions& options) {
  constexpr std::string_view kOutputExtensions =
      " .csv .err .html .json .jsonl .log .md .out .sarif .tmp .txt .xml ";
  const std::string logs =
      options.logs_folder
          ? (std::filesystem::path(
                 Location::OfFolder(*options.logs_folder).resolved()) /
             "")
                .string()
          : "";
  Sha256 hash;
  for (const Candidate& file : files) {
    const std::string extension = std::filesystem::path(file.path).extension();
    if (file.is_excluded ||
        Contains(kOutputExtensions, ' ' + extension + ' ') ||
        (!logs.empty() && file.location().resolved().starts_with(logs)))
      continue;
    hash.Update(file.path + '\0');
  }
  return ShortHash(hash);
}

absl::StatusOr<std::string> HashRules(const AuditOptions& options) {
  const Policy& policy = options.policy;
  // Spelled as the start of a glob is.
  std::vector<std::string> here;
  AddPathGlob(".", ".", here);
  Sha256 hash;
  // Printing a tuple quotes its strings and brackets its lists.
  const auto add = [&](const auto&... values) {
    hash.Update(fmt::format("{}", std::tie(values...)));
  };
  add(DescribeRules(policy), RelativeGlobs(policy.exclude, here.front()),
      options.uses, static_cast<int>(options.hash));
  for (const PolicyOverride& changes : policy.overrides) {
    add(RelativeGlobs(changes.paths, here.front()));
    for (const auto& [setting, value] : changes.steps)
      add(setting, value.has_value(), value.value_or(""));
  }
  for (const Waiver& waiver : policy.waivers)
    add(RelativeGlobs(waiver.paths, here.front()), waiver.rule, waiver.op,
        waiver.reason, waiver.expires);
  // A pipe has been read already.
  if (std::error_code error;
      policy.baseline &&
      std::filesystem::is_regular_file(*policy.baseline, error)) {
    TOCO_ASSIGN_OR_RETURN(const Bytes baseline,
                          ReadWholeFile(*policy.baseline, UINT64_MAX));
    add(Sha256Hex(baseline));
  }
  return ShortHash(hash);
}

}  // namespace toco_log
