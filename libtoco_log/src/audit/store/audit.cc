#include "libtoco_log/audit/audit.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/mapping_guard.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/audit/checks/baseline.h"
#include "libtoco_log/src/audit/checks/rules.h"
#include "libtoco_log/src/audit/checks/rules_by_path.h"
#include "libtoco_log/src/audit/checks/waivers.h"
#include "libtoco_log/src/audit/outputs/row_totals.h"
#include "libtoco_log/src/audit/store/deferred_hashes.h"
#include "libtoco_log/src/audit/store/glob_set.h"
#include "libtoco_log/src/audit/store/log_folder.h"
#include "libtoco_log/src/audit/store/model_finder.h"
#include "libtoco_log/src/audit/store/shards.h"
#include "libtoco_log/src/audit/store/store_walk.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/parallel.h"
#include "libtoco_log/src/base/platform.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

struct FileResult {
  std::vector<AuditRow> rows;
  std::vector<SkippedPath> skipped;
  // Also true if AuditOptions::uses has left the model out.
  bool has_model = false;
  // Not OK if the whole run has to stop, as when a log cannot be written.
  absl::Status status;
};

// Audits one file at a time, from any thread.
class FileAuditor {
 public:
  FileAuditor(const AuditOptions& options, const Baseline& baseline,
              Waivers& waivers, RulesByPath& policies)
      : options_(options),
        baseline_(baseline),
        waivers_(waivers),
        policies_(policies),
        exclude_(options.policy.exclude) {}

  FileResult Audit(const Candidate& file) {
    FileResult result;
    if (file.is_excluded) {
      result.skipped.push_back(
          {ToValidUtf8(file.path), SkippedPath::Cause::kExcluded});
      return result;
    }
    const auto add = [&](const FoundFile& found) {
      result.status.Update(Add(file, found, result));
    };
    const absl::Status shrank = GuardMappedReads([&] {
      FindModels(file, add);
      return absl::OkStatus();
    });
    // A file that shrinks meanwhile gets one row, with the error.
    if (!shrank.ok()) {
      result = {};
      add({.member = "", .fault = shrank});
    }
    if (result.rows.empty() && result.skipped.empty() && !file.is_part &&
        options_.on_skipped)
      result.skipped.push_back({ToValidUtf8(file.path)});
    return result;
  }

 private:
  // What globs are matched against. Empty if there are none.
  Location LocationOf(const Candidate& file, std::string_view member) const {
    const Policy& policy = options_.policy;
    if (policy.overrides.empty() && policy.waivers.empty() &&
        (policy.exclude.empty() || member.empty()))
      return {};
    return file.location().Child(member);
  }

  absl::Status Add(const Candidate& file, const FoundFile& found,
                   FileResult& result) {
    AuditRow row;
    row.path = ToValidUtf8(file.path);
    row.member = found.member;
    if (!row.member.empty()) row.path += kMemberSeparator + row.member;
    const Location location = LocationOf(file, found.member);
    if (!row.member.empty() && !exclude_.empty() &&
        !exclude_.Match(location).groups.empty()) {
      result.skipped.push_back({row.path, SkippedPath::Cause::kExcluded});
      return absl::OkStatus();
    }
    TOCO_ASSIGN_OR_RETURN(const ModelRules* policy, policies_.Find(location));
    if (!found.is_unread()) {
      if (found.bundle)
        TOCO_RETURN_IF_ERROR(MeasureBundle(file, *found.bundle, row));
      TOCO_RETURN_IF_ERROR(Judge(file, found, *policy, row));
    } else if (policy->rules.refuses_unread()) {
      RefuseUnreadFormat(found.kind, row);
    } else if (file.is_named && found.member.empty()) {
      row.error = MessageOf(NotAModelError(found.kind));
    } else {
      result.skipped.push_back({row.path, SkippedPath::Cause::kUnreadFormat,
                                std::string(UnreadFormatName(found.kind))});
      return absl::OkStatus();
    }
    row.policy = policy->description;
    Excuse(location, row);
    result.has_model = true;
    if (!MayUseOp(row, options_.uses)) {
      result.skipped.push_back({row.path, SkippedPath::Cause::kWithoutOp});
      return absl::OkStatus();
    }
    result.rows.push_back(std::move(row));
    return absl::OkStatus();
  }

  // The budget is the one for the bundle's own path, not for the model's.
  absl::Status MeasureBundle(const Candidate& file, const Bundle& bundle,
                             AuditRow& row) {
    TOCO_ASSIGN_OR_RETURN(const ModelRules* policy,
                          policies_.Find(LocationOf(file, bundle.member)));
    const std::optional<uint64_t>& limit = policy->rules.max_bytes;
    if (!limit) return absl::OkStatus();
    row.bundle_bytes = bundle.bytes;
    if (bundle.bytes <= *limit) return absl::OkStatus();
    row.findings.push_back(
        {.rule = "max-bytes",
         .detail = "bundle",
         .message = fmt::format(
             "The model's bundle has {} bytes, and the limit is {}. Make its "
             "parts smaller; `toco-log extract` lists them.",
             FormatCount(bundle.bytes), FormatCount(*limit))});
    return absl::OkStatus();
  }

  // Fails only if a log cannot be written.
  absl::Status Judge(const Candidate& file, const FoundFile& found,
                     const ModelRules& policy, AuditRow& row) const {
    const bool describes_layers =
        options_.logs_folder || options_.hash == HashKind::kGraph;
    const absl::StatusOr<LoadedModel> loaded = ReadFoundModel(
        found, describes_layers ? TfliteDetail::kAll : policy.detail);
    absl::Status status = loaded.status();
    if (status.ok()) {
      const bool is_deferred = options_.defers_hashes && !file.is_named &&
                               row.path == file.path && !IsGraph(loaded->model);
      row.model_hash = is_deferred ? DeferredHash(*loaded)
                                   : GetModelHash(*loaded, options_.hash);
      status = AuditModel(policy.rules, *loaded, row);
    }
    row.error = ToValidUtf8(MessageOf(status));
    if (!options_.logs_folder || !loaded.ok()) return absl::OkStatus();
    return WriteLogBelow(*options_.logs_folder, *loaded, row);
  }

  static void RefuseUnreadFormat(FileKind kind, AuditRow& row) {
    row.format = UnreadFormatName(kind);
    row.findings.push_back(
        {.rule = "no-unread-models",
         .detail = row.format,
         .message = fmt::format(
             "This is {}, which is not read, so no rule has judged it{}. To "
             "accept it, exclude it or waive the rule 'no-unread-models'.",
             DescribeFileKind(kind), RemedyForFileKind(kind))});
  }

  // An error is excused as a finding is, and then stands for all of the row.
  void Excuse(const Location& location, AuditRow& row) const {
    if (!row.error.empty())
      row.findings = {
          {.rule = std::string(kUnreadableRule), .message = row.error}};
    waivers_.Apply(location, row);
    // If the graph was read, the error would hide whatever it gains later.
    if (row.error.empty() || row.format.empty()) baseline_.Apply(row);
    if (!row.error.empty()) row.findings.clear();
  }

  const AuditOptions& options_;
  const Baseline& baseline_;
  Waivers& waivers_;
  RulesByPath& policies_;
  GlobSet exclude_;
};

// Labels and numbers the rows of a shard. It holds each back until the next, so
// that the last can take the shard's end.
class ShardLabeller {
 public:
  ShardLabeller(const AuditOptions& options, const RowVisitor& visit,
                std::string store, ShardEnd end)
      : options_(options),
        visit_(visit),
        store_(std::move(store)),
        end_(std::move(end)) {}

  absl::Status Add(AuditRow row) {
    if (end_.rows > 0) TOCO_RETURN_IF_ERROR(visit_(TakeLast()));
    last_ = std::move(row);
    last_.shard_row = end_.rows++;
    return absl::OkStatus();
  }

  absl::Status Finish() && {
    last_.shard_end = end_;
    if (end_.rows > 0) return visit_(TakeLast());
    return options_.on_empty_shard ? options_.on_empty_shard(TakeLast())
                                   : absl::OkStatus();
  }

 private:
  AuditRow TakeLast() {
    last_.shard = fmt::format("{}/{}", options_.shard, options_.shard_count);
    last_.store = store_;
    return std::exchange(last_, {});
  }

  const AuditOptions& options_;
  const RowVisitor& visit_;
  std::string store_;
  ShardEnd end_;
  AuditRow last_;
};

}  // namespace

absl::Status AuditStore(const std::vector<std::string>& paths,
                        const AuditOptions& options, const RowVisitor& visit) {
  const InputProtection input_protection;
  Baseline baseline;
  if (options.policy.baseline) {
    TOCO_ASSIGN_OR_RETURN(baseline, Baseline::Read(*options.policy.baseline));
  }
  TOCO_ASSIGN_OR_RETURN(Waivers waivers,
                        Waivers::Create(options.policy.waivers));
  RulesByPath policies(options.policy);
  if (options.policy.strict)
    TOCO_RETURN_IF_ERROR(policies.CheckOverridesExist());
  FileAuditor auditor(options, baseline, waivers, policies);
  std::vector<Candidate> files = WalkStore(paths, options.policy);
  for (Candidate& file : files) file.is_named &= !options.is_change_list;
  bool has_model = options.is_change_list;
  std::optional<ShardLabeller> shard;
  if (options.is_shard || options.shard_count > 1) {
    TOCO_ASSIGN_OR_RETURN(std::string rules, HashRules(options));
    shard.emplace(options, visit, SpellingOfStore(paths),
                  ShardEnd{0, std::move(rules), HashFileList(files, options)});
    has_model |=
        std::erase_if(files, [&](const Candidate& file) {
          return ShardOf(file.path, options.shard_count) != options.shard;
        }) > 0;
  }
  const auto audit = [&](size_t index) -> OrderedStep {
    return [&, index, result = auditor.Audit(files[index])]() mutable {
      TOCO_RETURN_IF_ERROR(result.status);
      has_model |= result.has_model;
      for (AuditRow& row : result.rows)
        TOCO_RETURN_IF_ERROR(shard ? shard->Add(std::move(row))
                                   : visit(std::move(row)));
      if (options.on_skipped)
        std::ranges::for_each(result.skipped, std::cref(options.on_skipped));
      if (options.progress) options.progress(index + 1, files.size());
      return absl::OkStatus();
    };
  };
  TOCO_RETURN_IF_ERROR(RunInOrder(
      files.size(), options.jobs == 0 ? CountCores() : options.jobs, audit));
  if (shard && has_model) TOCO_RETURN_IF_ERROR(std::move(*shard).Finish());
  if (options.on_warning) {
    // Other files of the store may use a waiver or an override that these do
    // not.
    const bool is_whole = !shard && !options.is_change_list;
    std::ranges::for_each(waivers.Warnings(/*with_unused=*/is_whole),
                          options.on_warning);
    if (is_whole && has_model)
      std::ranges::for_each(policies.Warnings(), options.on_warning);
  }
  if (has_model) return absl::OkStatus();
  return InvalidError("{}no model found among {}",
                      paths.size() == 1 ? paths.front() + ": " : "",
                      Plural(files.size(), "file"));
}

}  // namespace toco_log
