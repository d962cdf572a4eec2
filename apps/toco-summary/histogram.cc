#include "libtoco_log/summary/histogram.h"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "apps/common/command.h"
#include "apps/common/decimal_flag.h"
#include "apps/common/jobs_flag.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-summary/commands.h"
#include "apps/toco-summary/logdir_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/suggest.h"
#include "libtoco_log/src/report/text/summary/plot.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "libtoco_log/tables/number_options.h"
#include "libtoco_log/tensor/array_reader.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"
#include "proto/tensorflow_event.pb.h"

namespace toco_log::cli {
namespace {

struct HistogramFlags {
  std::string path;
  std::string tag;
  std::optional<std::string> array;
  std::optional<std::string> dtype;
  NumberTextOptions text;
  std::vector<std::string> limits;
  bool keep_empty = false;
  bool skip_non_finite = false;
  bool plot = false;
  JobsFlag jobs;
  LogdirFlags logdir;
  Output output;
};

absl::StatusOr<ElementType> ParseDtype(const std::string& given) {
  const std::map<std::string, std::string> aliases = {
      {"half", "float16"}, {"float", "float32"}, {"double", "float64"}};
  const std::string name = absl::AsciiStrToLower(given);
  const ElementType type =
      ElementTypeFromName(aliases.contains(name) ? aliases.at(name) : name);
  if (IsReal(type) && ElementBits(type) >= 8) return type;
  return InvalidError(
      "--dtype: '{}' is not one of int8 to int64, uint8 to uint64, float16, "
      "bfloat16, float32, float64",
      given);
}

absl::StatusOr<Histogram> EmptyHistogram(
    const std::vector<std::string>& words) {
  if (words.empty()) return Histogram();
  std::vector<double> limits;
  for (const std::string& word : words) {
    const std::optional<double> limit = ParseNumber<double>(word);
    if (!limit) return InvalidError("--limits: '{}' is not a number", word);
    limits.push_back(*limit);
  }
  return WithContext("--limits", Histogram::WithLimits(std::move(limits)));
}

// Makes a histogram of each array that the flags ask for.
class ArrayCounter {
 public:
  ArrayCounter(const HistogramFlags& flags, const Histogram& empty,
               size_t threads)
      : flags_(flags), empty_(empty), threads_(threads) {}

  absl::Status Read() {
    ArrayReadOptions options = {.raw_type = {},
                                .text = flags_.text,
                                .progress = ProgressLine("Read"),
                                .warn = Warn};
    if (flags_.dtype) {
      TOCO_ASSIGN_OR_RETURN(options.raw_type, ParseDtype(*flags_.dtype));
    }
    const auto begin = [this](const ArrayInfo& info) { return Begin(info); };
    const auto add = [this](std::string_view bytes) { return Add(bytes); };
    TOCO_RETURN_IF_ERROR(
        ReadArrays(flags_.path, options, {.begin = begin, .elements = add}));
    End();
    if (!summaries.empty()) return absl::OkStatus();
    if (!flags_.array)
      return InvalidError("{}: it has no array of numbers", flags_.path);
    return InvalidError("{}: no array is named '{}'{}", flags_.path,
                        *flags_.array, Suggest(*flags_.array, names_));
  }

  std::vector<std::string> summaries;
  std::string plots;

 private:
  absl::StatusOr<bool> Begin(const ArrayInfo& info) {
    End();
    names_.push_back(info.name);
    if (flags_.array && info.name != flags_.array) return false;
    const bool is_alone = flags_.array || info.name.empty();
    if (!IsReal(info.type)) {
      // NumPy saves bfloat16 as the opaque two-byte type V2.
      absl::Status refusal = InvalidError(
          "the type '{}' is not a real number that we know{}", info.type_name,
          info.type_name.ends_with("V2")
              ? "; for bfloat16, save with tofile() and give --dtype"
              : "");
      if (is_alone) return refusal;
      Warn(fmt::format("{}: skipped {}: {}", flags_.path, info.name,
                       MessageOf(refusal)));
      return false;
    }
    const std::string tag =
        is_alone ? flags_.tag : flags_.tag + "/" + info.name;
    current_.emplace(Count{info, tag, empty_, {}});
    return true;
  }

  absl::Status Add(std::string_view elements) {
    NonFinite& left_out = current_->left_out;
    const uint64_t done = current_->histogram.count() + left_out.count();
    left_out.Append(
        current_->histogram.Add(current_->info.type, elements, threads_), done);
    if (left_out.count() == 0 || flags_.skip_non_finite)
      return absl::OkStatus();
    return InvalidError("index {}: {}; --skip-nonfinite leaves such values out",
                        current_->info.DescribeIndex(left_out.first_index),
                        left_out.Message(current_->tag));
  }

  void End() {
    if (!current_) return;
    const auto& [info, tag, histogram, left_out] = *current_;
    if (left_out.count() > 0) {
      Warn(fmt::format("{}: left out {} ({} NaN, {} infinite)", tag,
                       Plural(left_out.count(), "non-finite value"),
                       left_out.nans, left_out.infinities));
    }
    summaries.push_back(histogram.EncodeSummary(
        ToValidUtf8(tag),
        flags_.keep_empty ? EmptyBuckets::kKeep : EmptyBuckets::kJoin));
    if (flags_.plot)
      plots += (plots.empty() ? "" : "\n") + PlotHistogram(tag, histogram);
    current_.reset();
  }

  struct Count {
    ArrayInfo info;
    std::string tag;
    Histogram histogram;
    NonFinite left_out;
  };

  const HistogramFlags& flags_;
  Histogram empty_;
  size_t threads_;
  std::optional<Count> current_;
  std::vector<std::string> names_;
};

absl::StatusOr<std::string> EncodeSummaries(
    const std::vector<std::string>& summaries, ProtoEncoding encoding) {
  // In wire format, concatenating messages merges them.
  const std::string wire = Join(summaries, "");
  tf::Summary merged;
  TOCO_RETURN_IF_ERROR(DecodeProto(wire, ProtoEncoding::kBinary, merged));
  return EncodeProto(merged, encoding);
}

absl::StatusOr<ExitStatus> MakeHistograms(const HistogramFlags& flags) {
  TOCO_RETURN_IF_ERROR(flags.logdir.Check());
  if (flags.dtype && flags.text.column)
    return InvalidError(
        "--dtype is for raw bytes, and --column for text; give one");
  TOCO_ASSIGN_OR_RETURN(const size_t threads, flags.jobs.Count());
  TOCO_ASSIGN_OR_RETURN(const Histogram empty, EmptyHistogram(flags.limits));
  ArrayCounter counter(flags, empty, threads);
  TOCO_RETURN_IF_ERROR(counter.Read());
  if (flags.logdir.is_given())
    TOCO_RETURN_IF_ERROR(flags.logdir.Write(counter.summaries));
  if (flags.output.path() != "-" || !(flags.plot || flags.logdir.is_given())) {
    const auto encoded =
        EncodeSummaries(counter.summaries, flags.output.encoding());
    TOCO_RETURN_IF_ERROR(flags.output.Write(encoded).status());
  }
  return flags.plot ? Output().Write(counter.plots) : ExitStatus::kOk;
}

}  // namespace

void DeclareHistogram(Flags& flags) {
  auto* values = flags.SetAction(MakeHistograms);
  flags.RequiredText("FILE", "", values->path,
                     ".npy, .npz, .safetensors, raw values, numbers or CSV");
  flags.RequiredText("--tag", "TAG", values->tag,
                     "The histogram's tag. A named array gets TAG/NAME");
  flags.Text("--array", "NAME", values->array,
             "Read only this array of a .npz or .safetensors file");
  flags.Text("--dtype", "TYPE", values->dtype,
             "Read raw little-endian values: float32, bfloat16, int8...");
  flags.Text("--column", "NAME", values->text.column,
             "Read this column of a table: its heading, or its number from 1");
  DeclareDecimalFlag(flags, values->text.decimal);
  flags.List("--limits", "A,B,...", values->limits,
             "Increasing bucket limits, in place of TensorFlow's");
  flags.Switch("--keep-empty", values->keep_empty,
               "Keep every empty bucket instead of merging adjacent ones");
  flags.Switch("--skip-nonfinite", values->skip_non_finite,
               "Leave out NaN and infinity, and count them");
  flags.Switch("--plot", values->plot,
               "Draw the histogram instead of printing the Summary");
  values->jobs.Declare(flags);
  values->logdir.Declare(flags, /*required=*/false);
  values->output.Declare(flags,
                         {Format::kText, Format::kBinary, Format::kJson});
  const auto lacks_summary = [values] {
    return values->output.path() == "-" &&
           (values->plot || values->logdir.is_given());
  };
  flags.WarnIfIgnored({"--format"},
                      "with --plot or --logdir, unless -o is given",
                      lacks_summary);
  flags.WarnIfIgnored({"--keep-empty"}, "on a plot", [values, lacks_summary] {
    return lacks_summary() && !values->logdir.is_given();
  });
}

}  // namespace toco_log::cli
