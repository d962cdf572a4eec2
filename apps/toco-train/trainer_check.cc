#include "apps/toco-train/trainer_check.h"

#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "apps/common/program.h"
#include "libtoco_log/src/base/number_text.h"

namespace toco_log::cli {
namespace {

constexpr size_t kMinTrainerSteps = 3;

}  // namespace

void TrainerCheck::Add(const Trajectory& context) {
  if (context.steps() == 0) return;
  ++sequences_;
  if (context.steps() < kMinTrainerSteps) ++short_sequences_;
  lacks_reward_ |= !context.schema.Find("reward");
}

void TrainerCheck::WarnIfNoReward() const {
  if (!lacks_reward_) return;
  Warn(
      "the log has no reward, which ml-compiler-opt needs to train; record it "
      "with --reward size");
}

void TrainerCheck::WarnAbout(const std::string& path) const {
  if (sequences_ == 0)
    Warn("the log has no steps, so there is nothing to train on");
  WarnIfNoReward();
  if (absl::AsciiStrToLower(path).ends_with(".gz"))
    Warn("ml-compiler-opt does not read gzip; for it, leave out the .gz");
  if (short_sequences_ > 0) {
    Warn(fmt::format(
        "ml-compiler-opt drops a sequence of under {} steps: here {} of {}",
        kMinTrainerSteps, FormatCount(short_sequences_),
        FormatCount(sequences_)));
  }
}

}  // namespace toco_log::cli
