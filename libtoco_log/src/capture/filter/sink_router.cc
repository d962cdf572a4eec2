#include "libtoco_log/src/capture/filter/sink_router.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/unix_time.h"
#include "libtoco_log/src/capture/filter/line_gate.h"
#include "libtoco_log/src/capture/sinks/console_sink.h"
#include "libtoco_log/src/capture/sinks/file_sink.h"
#include "libtoco_log/src/capture/sinks/sink.h"
#include "libtoco_log/src/capture/sinks/syslog_sink.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/log_lines/error_lines.h"
#include "libtoco_log/src/log_lines/record_parts.h"
#include "libtoco_log/src/log_lines/startup_messages.h"
#include "libtoco_log/src/model/search/output_guard.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

RecordFormat FormatOf(const SinkConfig& sink, const CaptureConfig& config) {
  const std::string name = absl::AsciiStrToLower(sink.path);
  const bool is_json_file =
      sink.type == SinkConfig::Type::kFile &&
      (name.ends_with(".json") || name.ends_with(".jsonl"));
  return sink.format.value_or(config.format.value_or(
      is_json_file ? RecordFormat::kJson : RecordFormat::kText));
}

void AddCounts(CaptureCounts later, CaptureCounts& sum) {
  for (size_t severity = 0; severity < sum.records.size(); ++severity)
    sum.records[severity] += later.records[severity];
  sum.dropped += later.dropped;
  sum.hidden += later.hidden;
  sum.repeats += later.repeats;
  sum.failing += later.failing;
  sum.with_nul_bytes += later.with_nul_bytes;
  if (sum.matching_lines == 0)
    sum.first_matching_line = std::move(later.first_matching_line);
  sum.matching_lines += later.matching_lines;
}

FileDescriptor StandardStream(int number) {
  const std::string name =
      number == STDOUT_FILENO ? "standard output" : "standard error";
  absl::StatusOr<FileDescriptor> copy = FileDescriptor::Duplicate(number, name);
  return copy.ok() ? *std::move(copy) : FileDescriptor(-1, name);
}

}  // namespace

SinkRouter::SinkRouter(CaptureConfig config, RouterEnvironment environment)
    : config_(std::move(config)),
      environment_(std::move(environment)),
      console_(StandardStream(environment_.console)),
      errors_(StandardStream(STDERR_FILENO)),
      repeats_([this](const LogRecord& record) {
        Send(record, filter_.LevelFor(record));
      }) {}

absl::StatusOr<std::unique_ptr<RecordRouter>> RecordRouter::Create(
    const CaptureConfig& config, RouterEnvironment environment) {
  if (!environment.clock) environment.clock = NowMicros;
  if (!environment.report) environment.report = [](const std::string&) {};
  auto router = std::make_unique<SinkRouter>(config, std::move(environment));
  TOCO_RETURN_IF_ERROR(router->Start());
  return router;
}

absl::Status SinkRouter::Start() {
  using enum SinkConfig::Type;
  TOCO_ASSIGN_OR_RETURN(filter_, RecordFilter::Create(config_));
  if (!config_.fail_on_match.empty()) {
    TOCO_ASSIGN_OR_RETURN(LineGate gate,
                          LineGate::Create(config_.fail_on_match));
    gate_ = std::make_unique<LineGate>(std::move(gate));
  }
  const std::vector<SinkConfig> sinks =
      config_.sinks.empty() ? std::vector<SinkConfig>(1) : config_.sinks;
  for (const SinkConfig& sink : sinks) {
    TOCO_RETURN_IF_ERROR(sink.Check());
    const bool is_stdout =
        sink.type == kConsole && environment_.console == STDOUT_FILENO;
    TOCO_RETURN_IF_ERROR(EnsureOutputIsNotInput(is_stdout ? "-" : sink.path));
    if (sink.type == kFile)
      TOCO_RETURN_IF_ERROR(EnsureOutputIsNotModel(sink.path));
    AddRoute(sink).is_mirrored =
        environment_.console == STDERR_FILENO &&
        std::ranges::any_of(sinks, [&](const SinkConfig& other) {
          return other.type == kConsole &&
                 other.level.value_or(config_.level) <=
                     sink.level.value_or(config_.level);
        });
  }
  return absl::OkStatus();
}

SinkRouter::Route& SinkRouter::AddRoute(const SinkConfig& sink) {
  using enum SinkConfig::Type;
  Route& route = routes_.emplace_back();
  route.config = sink;
  const RecordFormatter formatter(FormatOf(sink, config_),
                                  sink.type == kConsole && environment_.color);
  if (sink.type == kConsole)
    route.sink = std::make_unique<ConsoleSink>(
        console_, formatter, environment_.console_is_terminal);
  if (sink.type == kFile)
    route.sink =
        std::make_unique<FileSink>(sink, formatter, environment_.clock);
  if (sink.type == kSyslog)
    route.sink = std::make_unique<SyslogSink>(sink, formatter);
  return route;
}

void SinkRouter::Add(const LogRecord& record) {
  if (gate_) gate_->Check(record, counts_);
  const size_t startup_lines =
      config_.quiet_startup ? CountStartupLines(record) : 0;
  if (startup_lines > 0) {
    ++counts_.dropped;
    for (const LogRecord& part : SplitOffLines(record, startup_lines))
      AddUnlessDropped(part);
  } else if (config_.drop.empty()) {
    AddKept(record);
  } else if (record.own_lines) {
    AddEachPart(record);
  } else {
    AddUnlessDropped(record);
  }
  if (Contains(record.text, '\0')) ++counts_.with_nul_bytes;
}

void SinkRouter::AddFromStdout(const LogRecord& record) {
  const auto is_binary = [](char byte) {
    return static_cast<uint8_t>(byte) < ' ' &&
           !Contains(std::string_view("\a\b\t\n\f\r\x1b"), byte);
  };
  is_adding_stdout_ = true;
  const auto binary = std::ranges::find_if(record.text, is_binary);
  if (binary == record.text.end()) {
    Add(record);
  } else {
    // Lines of text may stand before the binary data, and after it.
    const size_t lines = std::count(record.text.begin(), binary, '\n');
    LogRecord start = record;
    start.text = FirstLines(record.text, lines);
    start.message = FirstLines(record.message, lines);
    if (lines > 0) Add(start);
    for (const LogRecord& part : SplitOffLines(record, lines)) {
      if (std::ranges::none_of(part.text, is_binary)) Add(part);
    }
  }
  is_adding_stdout_ = false;
}

Verdict SinkRouter::verdict() const {
  constexpr size_t kMaxQuotedBytes = 200;
  Verdict verdict;
  if (counts_.failing > 0)
    verdict.Fail(
        fmt::format("the option 'fail-on': {} at {} or above",
                    Plural(counts_.failing, "record"),
                    SeverityName(static_cast<Severity>(config_.fail_on))));
  if (counts_.matching_lines > 0)
    verdict.Fail(
        fmt::format("the option 'fail-on-match': {} matched, first: {}",
                    Plural(counts_.matching_lines, "line"),
                    KeepEnd(counts_.first_matching_line, kMaxQuotedBytes)));
  if (verdict.passed() && config_.has_gate() && counts_.with_nul_bytes > 0)
    verdict.MarkUnread(fmt::format(
        "the option '{}': the lines with NUL bytes could not be checked",
        config_.fail_on != Level::kOff ? "fail-on" : "fail-on-match"));
  if (has_failed_) verdict.MarkUnread("a sink could not take every record");
  return verdict;
}

// A pattern drops a message, or a line that followed it, but not one for the
// other. What is left of the record stays together.
void SinkRouter::AddEachPart(const LogRecord& record) {
  const size_t own_lines = *record.own_lines;
  const std::vector<LogRecord> followers = SplitOffLines(record, own_lines);
  LogRecord kept = record;
  kept.text = FirstLines(record.text, own_lines);
  kept.message = FirstLines(record.message, own_lines);
  if (own_lines == 0 || filter_.Drops(kept)) {
    if (own_lines > 0) ++counts_.dropped;
    for (const LogRecord& part : followers) AddUnlessDropped(part);
    return;
  }
  for (const LogRecord& part : followers) {
    if (filter_.Drops(part)) {
      ++counts_.dropped;
      kept.ends_mid_line = false;
    } else {
      (kept.text += '\n') += part.text;
      (kept.message += '\n') += part.message;
      kept.ends_mid_line = part.ends_mid_line;
    }
  }
  AddKept(kept);
}

void SinkRouter::AddUnlessDropped(const LogRecord& record) {
  if (filter_.Drops(record)) {
    ++counts_.dropped;
  } else {
    AddKept(record);
  }
}

TOCO_INLINE_CALLS void SinkRouter::AddKept(const LogRecord& record) {
  ++counts_.records[static_cast<size_t>(record.severity)];
  const std::optional<Level> own_level =
      config_.level_by_glob.empty() ? std::nullopt : filter_.LevelFor(record);
  // A Python warning is UNKNOWN only so that no level hides it.
  Severity severity = record.severity;
  if (severity == Severity::kUnknown && config_.fail_on <= Level::kWarning &&
      StartsLikeError(SplitOnce(record.message, '\n').first))
    severity = SeverityOfErrorLine(SplitOnce(record.message, '\n').first);
  if (Reaches(severity,
              std::max(config_.fail_on, own_level.value_or(Level::kInfo))))
    ++counts_.failing;
  if (is_adding_stdout_ && !config_.routes_stdout) return;
  if (config_.dedupe && repeats_.Absorbs(record)) {
    ++counts_.repeats;
  } else if (!Send(record, own_level)) {
    ++counts_.hidden;
  }
}

// The console would show a line of standard output a second time.
bool SinkRouter::Takes(const Route& route, const LogRecord& record) const {
  if (!is_adding_stdout_ || route.config.type != SinkConfig::Type::kConsole)
    return true;
  const RecordFormat format = FormatOf(route.config, config_);
  return format == RecordFormat::kJson ||
         (format == RecordFormat::kGithub &&
          record.severity != Severity::kUnknown);
}

bool SinkRouter::Send(const LogRecord& record, std::optional<Level> own_level) {
  bool is_sent = false;
  size_t followers = 0;
  for (Route& route : routes_) {
    // A glob can show more than the general level, but not more than a sink's.
    const std::optional<Level>& sink_level = route.config.level;
    const Level level =
        sink_level ? std::max(*sink_level, own_level.value_or(Level::kInfo))
                   : own_level.value_or(config_.level);
    if (record.severity == Severity::kUnknown ||
        Reaches(record.severity, level)) {
      is_sent = true;
      SendTo(route, record);
    } else if (record.own_lines) {
      followers = SendFollowers(route, record);
    }
  }
  if (!is_sent && record.repeats == 0)
    counts_.records[static_cast<size_t>(Severity::kUnknown)] += followers;
  return is_sent;
}

// Sends the lines that merely followed `hidden`, and returns in how many
// records.
size_t SinkRouter::SendFollowers(Route& route, const LogRecord& hidden) {
  const std::vector<LogRecord> parts = SplitOffLines(hidden, *hidden.own_lines);
  for (const LogRecord& part : parts) SendTo(route, part);
  return parts.size();
}

void SinkRouter::SendTo(Route& route, const LogRecord& record) {
  constexpr size_t kMaxPendingBytes = size_t{256} << 10;
  if (!Takes(route, record)) return;
  route.sink->Add(record);
  if (route.sink->pending().size() > kMaxPendingBytes && !is_fork_)
    FlushRoute(route);
}

void SinkRouter::Flush(const std::string& unfinished) {
  if (config_.dedupe) repeats_.Tick(environment_.clock());
  for (Route& route : routes_) {
    route.sink->ShowUnfinished(unfinished);
    // A failed sink is retried only when it has records to write.
    if (route.failure.ok() || !route.sink->pending().empty()) FlushRoute(route);
  }
}

void SinkRouter::FlushRoute(Route& route) {
  const absl::Status status = route.sink->Flush();
  const bool was_working = std::exchange(route.failure, status).ok();
  if (status.ok()) {
    const std::string& path = route.config.path;
    if (!was_working)
      environment_.report((path.empty() ? "a sink" : path) + ": working again");
    return;
  }
  // A closed pipe on the console is not a failure.
  if (route.config.type != SinkConfig::Type::kConsole ||
      !absl::IsCancelled(status)) {
    has_failed_ = true;
    if (was_working)
      environment_.report(fmt::format(
          "{}; what it cannot take goes to standard error", MessageOf(status)));
    if (!route.is_mirrored) errors_.Write(route.sink->pending()).IgnoreError();
  }
  route.sink->pending().clear();
}

void SinkRouter::Reopen() {
  for (const Route& route : routes_) route.sink->Reopen();
}

void SinkRouter::CloseWith(const LogRecord& last) {
  repeats_.TellCounts();
  for (Route& route : routes_) {
    if (route.config.type == SinkConfig::Type::kFile) SendTo(route, last);
  }
  Close();
}

void SinkRouter::Close() {
  repeats_.TellCounts();
  Flush();
  for (const Route& route : routes_) {
    const absl::Status status = route.sink->Close();
    has_failed_ |= !status.ok();
    if (!status.ok()) environment_.report(std::string(MessageOf(status)));
  }
}

bool SinkRouter::wants_input() const {
  return !is_unread() || (config_.has_gate() && counts_.failing == 0 &&
                          counts_.matching_lines == 0);
}

bool SinkRouter::can_fork() const {
  return routes_.size() == 1 &&
         routes_[0].config.type == SinkConfig::Type::kConsole &&
         !environment_.console_is_terminal && !config_.dedupe;
}

std::unique_ptr<RecordRouter> SinkRouter::Fork() const {
  auto fork = std::make_unique<SinkRouter>(config_, environment_);
  fork->is_fork_ = true;
  fork->filter_ = filter_;
  fork->gate_ = gate_;
  fork->AddRoute(routes_[0].config);
  return fork;
}

void SinkRouter::Merge(RecordRouter& fork) {
  auto& other = dynamic_cast<SinkRouter&>(fork);
  AddCounts(std::exchange(other.counts_, {}), counts_);
  Flush();  // Empties the buffer that the fork gets.
  routes_[0].sink->pending().swap(other.routes_[0].sink->pending());
  Flush();
}

bool SinkRouter::is_unread() const {
  return std::ranges::all_of(routes_, [](const Route& route) {
    return route.config.type == SinkConfig::Type::kConsole &&
           absl::IsCancelled(route.failure);
  });
}

}  // namespace toco_log
