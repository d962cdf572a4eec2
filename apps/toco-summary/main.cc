#include <array>

#include "apps/common/command.h"
#include "apps/toco-summary/commands.h"

namespace toco_log::cli {
namespace {

constexpr auto kCommands = std::to_array<Command>({
    {
        .name = "",
        .summary = "TensorBoard histograms and event files",
        .examples = "toco-summary histogram weights.npy --tag weights --plot\n"
                    "toco-summary show logs/",
        .declare = nullptr,
    },
    {
        .name = "histogram",
        .summary = "Write TensorFlow's histogram of an array or of numbers",
        .examples = "toco-summary histogram a.npy --tag a --format json\n"
                    "toco-summary histogram times.csv --column ms --tag "
                    "latency --logdir logs --step 7\n"
                    "toco-summary histogram - --dtype bfloat16 --tag a --plot",
        .declare = DeclareHistogram,
    },
    {
        .name = "weights",
        .summary = "Write a histogram of each constant tensor of a model",
        .examples = "toco-summary weights model.tflite --logdir logs",
        .declare = DeclareWeights,
    },
    {
        .name = "log",
        .summary = "Write a histogram of each feature of a training log",
        .examples = "toco-summary log inliner.log --logdir logs --step 3",
        .declare = DeclareLog,
    },
    {
        .name = "show",
        .summary = "List the tags of event files, or print one tag's series",
        .examples = "toco-summary show logs/\n"
                    "toco-summary show logs/ --tag loss --format csv",
        .declare = DeclareShow,
    },
    {
        .name = "check",
        .summary = "Find a cut tail or damage in event or TFRecord files",
        .examples =
            "toco-summary check logs/events.out.tfevents.1700000000.host",
        .declare = DeclareCheck,
    },
    {
        .name = "repair",
        .summary = "Copy every whole record of a damaged file",
        .examples = "toco-summary repair damaged.tfevents -o "
                    "fixed/events.out.tfevents.0",
        .declare = DeclareRepair,
    },
});

}  // namespace
}  // namespace toco_log::cli

int main(int argc, char** argv) {
  return toco_log::cli::RunProgram(
      {.name = "toco-summary", .commands = toco_log::cli::kCommands}, argc,
      argv);
}
