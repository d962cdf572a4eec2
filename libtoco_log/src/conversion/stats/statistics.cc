#include "libtoco_log/src/conversion/stats/statistics.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/parallel.h"
#include "libtoco_log/src/conversion/stats/log_file_reader.h"
#include "libtoco_log/src/conversion/stats/log_files.h"
#include "libtoco_log/src/conversion/stats/tally.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/model/search/file_names.h"

namespace toco_log {
namespace {

// Messages about files. It counts all, and keeps the first in path order.
class FileMessages {
 public:
  void Add(const std::string& path, std::string_view message) {
    ++count_;
    first_.emplace(path, message);
    Trim();
  }

  void Merge(FileMessages other) {
    count_ += other.count_;
    first_.merge(other.first_);
    Trim();
  }

  uint64_t count() const { return count_; }

  // Each as "path: message", and a last line that counts the rest.
  std::vector<std::string> Lines(std::string_view what_the_rest_is) const {
    std::vector<std::string> lines;
    lines.reserve(first_.size() + 1);
    for (const auto& [path, message] : first_)
      lines.push_back(path.empty() ? message : path + ": " + message);
    if (count_ > first_.size()) {
      lines.push_back(fmt::format(
          "{} more {}", FormatCount(count_ - first_.size()), what_the_rest_is));
    }
    return lines;
  }

 private:
  void Trim() {
    constexpr size_t kMaxKept = 100;
    while (first_.size() > kMaxKept) first_.erase(std::prev(first_.end()));
  }

  uint64_t count_ = 0;
  std::multimap<std::string, std::string> first_;
};

// What one thread has found.
struct Findings {
  void Merge(Findings other) {
    tally.Merge(std::move(other.tally));
    unread.Merge(std::move(other.unread));
    warnings.Merge(std::move(other.warnings));
    is_only_damage &= other.is_only_damage;
    skipped += other.skipped;
  }

  void AddUnread(const std::string& path, const absl::Status& cause) {
    unread.Add(path, MessageOf(cause));
    is_only_damage &= absl::IsDataLoss(cause);
  }

  Tally tally;
  FileMessages unread = {};
  FileMessages warnings = {};
  bool is_only_damage = true;
  uint64_t skipped = 0;
};

// Files of one folder, which one thread reads.
struct FileBatch {
  const std::string* prefix;
  std::span<const LogFile> files;
};

std::vector<FileBatch> SplitIntoBatches(const LogFiles& listing, size_t jobs) {
  std::vector<FileBatch> batches;
  for (const auto& [prefix, files] : listing.folders) {
    // A few large files are shared among the threads too.
    const size_t size = std::clamp<size_t>(files.size() / jobs / 8, 1, 256);
    for (size_t start = 0; start < files.size(); start += size) {
      batches.push_back(
          {&prefix, std::span(files).subspan(
                        start, std::min(size, files.size() - start))});
    }
  }
  return batches;
}

class BatchReader {
 public:
  // `count_logs` gets the number of further logs from time to time.
  BatchReader(Findings& findings, std::function<void(uint64_t)> count_logs)
      : findings_(findings),
        count_logs_(std::move(count_logs)),
        reader_({.log = [this](const TocoConversionLog& log) { AddLog(log); },
                 .unread =
                     [this](const absl::Status& cause) {
                       findings_.AddUnread(Path(), cause);
                     }}) {}

  void Read(const FileBatch& batch) {
    prefix_ = batch.prefix;
    for (const LogFile& file : batch.files) {
      file_ = &file;
      const std::optional<FileKind> other = reader_.Read(*prefix_, file);
      if (other) {
        AddFileWithoutLog(*other);
      } else if (file.is_output) {
        ProtectInput(*prefix_ + file.name);
      }
    }
  }

 private:
  std::string Path() const {
    const std::string path = *prefix_ + file_->name;
    return path == "-" ? "standard input" : path;
  }

  void AddLog(const TocoConversionLog& log) {
    if (file_->role == LogFile::Role::kBefore) return;
    if (file_->role == LogFile::Role::kBeforeWithoutAfter) {
      findings_.tally.AddUnfinished(log);
    } else {
      findings_.tally.Add(log);
    }
    constexpr uint64_t kLogsPerReport = 1024;
    if (++logs_ % kLogsPerReport == 0) count_logs_(kLogsPerReport);
  }

  void AddFileWithoutLog(FileKind kind) {
    using enum FileKind;
    using enum LogFile::Role;
    // A .task, .keras or .pt file is a zip that holds no logs.
    const NameHint::Role role = HintFromName(Path()).role;
    const bool is_archive = (kind == kZip || kind == kTar ||
                             kind == kCompressed || kind == kOtherArchive) &&
                            role != NameHint::Role::kModel &&
                            role != NameHint::Role::kUnread;
    const std::string cause =
        std::string(DescribeFileKind(kind)) +
        (is_archive ? " is not opened; unpack any logs in it, and remove it"
                    : ", not a conversion log");
    if (file_->role == kFound && !is_archive) {
      if (!file_->is_output) ++findings_.skipped;
    } else if (file_->role != kNamed) {
      findings_.AddUnread(Path(), is_archive ? InvalidError("{}", cause)
                                             : DamageError("{}", cause));
    } else if (kind == kText || kind == kJson || kind == kEmpty) {
      // Such as the output of a CI job that converted nothing.
      findings_.warnings.Add(Path(), "it holds no conversion log");
    } else {
      findings_.AddUnread(Path(), InvalidError("{}", cause));
    }
  }

  Findings& findings_;
  std::function<void(uint64_t)> count_logs_;
  LogFileReader reader_;
  const std::string* prefix_ = nullptr;
  const LogFile* file_ = nullptr;
  uint64_t logs_ = 0;
};

absl::StatusOr<Findings> ReadLogFiles(std::span<const std::string> paths,
                                      const StatisticsOptions& options) {
  const size_t jobs = std::max<size_t>(options.jobs, 1);
  TOCO_ASSIGN_OR_RETURN(const LogFiles listing,
                        ListLogFiles(paths, options.output_path, jobs));
  Findings all = {.tally = Tally(options.by), .skipped = listing.special_files};
  for (const absl::Status& error : listing.errors) all.AddUnread("", error);

  std::mutex progress_mutex;
  uint64_t logs = 0;
  const auto count_logs = [&](uint64_t more) {
    const std::scoped_lock lock(progress_mutex);
    if (options.progress) options.progress(logs += more, 0);
  };
  const std::vector<FileBatch> batches = SplitIntoBatches(listing, jobs);
  std::atomic<size_t> next = 0;
  const auto work = [&](size_t /*thread*/) -> OrderedStep {
    const auto own = std::make_shared<Findings>(Findings{Tally(options.by)});
    BatchReader reader(*own, count_logs);
    for (size_t index = next++; index < batches.size(); index = next++)
      reader.Read(batches[index]);
    return [&all, own] {
      all.Merge(std::move(*own));
      return absl::OkStatus();
    };
  };
  TOCO_RETURN_IF_ERROR(RunInOrder(std::min(jobs, batches.size()), jobs, work));
  return all;
}

}  // namespace

Verdict ConversionStatistics::verdict() const {
  Verdict verdict;
  if (unread > 0 && is_only_damage) verdict.Fail("a log is damaged");
  if (unread > 0 && !is_only_damage) verdict.MarkUnread("a file was not read");
  return verdict;
}

absl::StatusOr<ConversionStatistics> CollectStatistics(
    std::span<const std::string> paths, const StatisticsOptions& options) {
  TOCO_ASSIGN_OR_RETURN(Findings findings, ReadLogFiles(paths, options));
  ConversionStatistics statistics;
  statistics.unread = findings.unread.count();
  statistics.is_only_damage = findings.is_only_damage;
  statistics.unread_causes = findings.unread.Lines("could not be read");
  statistics.skipped = findings.skipped;
  statistics.warnings = findings.warnings.Lines("gave no conversion log");
  std::move(findings.tally).Finish(statistics);
  return statistics;
}

}  // namespace toco_log
