#include "apps/toco-log/device_flags.h"

#include <algorithm>
#include <utility>

#include "apps/common/program.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"

namespace toco_log::cli {
namespace {

absl::StatusOr<std::optional<uint64_t>> ParseLimit(
    const char* flag, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  TOCO_ASSIGN_OR_RETURN(const uint64_t bytes,
                        WithContext(flag, ParseBytes(*text)));
  return bytes;
}

}  // namespace

void DeviceFlags::DeclareTargets(Flags& flags, const std::string& target_help,
                                 bool only_micro) {
  std::vector<std::string_view> keys;
  for (const Target target : kTargets) {
    if (!only_micro || IsMicro(target)) keys.push_back(TargetKey(target));
  }
  flags.RepeatedText("--target", "TARGET", targets,
                     target_help + " The targets are " + Join(keys, ", "));
  flags.List("--allow-op", "GLOB,...", own_ops,
             "Ops whose kernels the application registers");
}

void DeviceFlags::Declare(Flags& flags, const std::string& target_help,
                          bool only_micro) {
  DeclareTargets(flags, target_help, only_micro);
  flags.Text("--max-arena", "SIZE", max_arena,
             "The limit for Micro's arena, such as 128KiB");
  flags.Text("--max-bytes", "SIZE", max_bytes,
             "The limit for the size of the model");
}

absl::StatusOr<std::vector<CheckOptions>> DeviceFlags::Parse(
    std::vector<Target> defaults) const {
  CheckOptions options = {.own_ops = own_ops};
  TOCO_ASSIGN_OR_RETURN(options.max_arena,
                        ParseLimit("--max-arena", max_arena));
  TOCO_ASSIGN_OR_RETURN(options.max_bytes,
                        ParseLimit("--max-bytes", max_bytes));
  std::vector<Target> chosen;
  if (!targets.empty()) {
    TOCO_ASSIGN_OR_RETURN(
        chosen, WithContext("--target", ParseTargets(Join(targets, ","))));
  }
  if (max_arena && std::ranges::none_of(chosen, IsMicro))
    chosen.push_back(Target::kMicro);
  if (chosen.empty()) chosen = std::move(defaults);
  std::vector<CheckOptions> list;
  for (const Target target : chosen) list.emplace_back(options).target = target;
  return list;
}

absl::StatusOr<DeviceCheck> CheckAndNameFlags(const LoadedModel& loaded,
                                              const CheckOptions& options) {
  TOCO_ASSIGN_OR_RETURN(DeviceCheck check,
                        WithContext(loaded.name, CheckDevice(loaded, options)));
  for (DeviceProblem& problem : check.problems)
    problem.remedy = NameFlags(problem.remedy);
  return check;
}

}  // namespace toco_log::cli
