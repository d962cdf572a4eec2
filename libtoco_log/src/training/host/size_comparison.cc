#include "libtoco_log/src/training/host/size_comparison.h"

#include <limits>
#include <utility>

#include "libtoco_log/base/status.h"

namespace toco_log {

double GrowthPercent(const TextSizes& sizes) {
  if (sizes.hosted == sizes.baseline) return 0;
  if (sizes.baseline == 0) return std::numeric_limits<double>::infinity();
  const auto baseline = static_cast<double>(sizes.baseline);
  return 100 * (static_cast<double>(sizes.hosted) - baseline) / baseline;
}

int64_t GrowthBytes(const TextSizes& sizes) {
  return static_cast<int64_t>(sizes.hosted - sizes.baseline);
}

Verdict VerdictOf(const SizeComparison& comparison,
                  std::optional<double> max_percent) {
  Verdict verdict;
  for (const auto& [source, cause] : comparison.not_compared)
    verdict.MarkUnread(fmt::format("{}: not compared: {}", source, cause));
  const double growth = GrowthPercent(comparison.total);
  if (comparison.files.empty()) {
    verdict.MarkUnread("no file was compared");
  } else if (max_percent && growth > *max_percent) {
    verdict.Fail(fmt::format(
        "the text size changes by {:+} bytes ({:+.2f}%), and the limit is {}%",
        GrowthBytes(comparison.total), growth, *max_percent));
  }
  return verdict;
}

absl::StatusOr<SizeComparison> CompareSizes(std::vector<CompileJob> jobs,
                                            HostOptions host,
                                            const ProjectOptions& project) {
  host.rewards_size = true;
  SizeComparison comparison;
  const auto add = [&](const HostedEntry& entry) {
    const CompileJob& job = entry.job;
    if (entry.is_skipped) {
      comparison.skipped.push_back(job.source);
    } else if (entry.has_failed()) {
      comparison.not_compared.push_back({job.source, entry.DescribeFailure()});
    } else if (!entry.result->is_hosted) {
      comparison.not_compared.push_back(
          {job.source, "not hosted: " + entry.traits.ExplainSilence()});
    } else {
      SizeComparison::File file = {job.source, entry.traits.ObjectPath(),
                                   SumOf(entry.result->text_sizes)};
      for (const Trajectory& context : entry.result->contexts)
        file.decisions += context.steps();
      comparison.total = SumOf({comparison.total, file.sizes});
      comparison.files.push_back(std::move(file));
    }
    return absl::OkStatus();
  };
  TOCO_RETURN_IF_ERROR(HostProject(std::move(jobs), host, project, add));
  return comparison;
}

}  // namespace toco_log
