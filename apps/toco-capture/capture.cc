#include "apps/toco-capture/capture.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-capture/capture_flags.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/local_time.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_parser.h"
#include "libtoco_log/capture/record_router.h"
#include "libtoco_log/io/child_conventions.h"
#include "libtoco_log/io/clock.h"
#include "libtoco_log/io/file_descriptor.h"
#include "libtoco_log/io/file_kind.h"
#include "libtoco_log/io/number_text.h"
#include "libtoco_log/io/process.h"
#include "libtoco_log/io/process_group.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/unix_time.h"

namespace toco_log::cli {
namespace {

using std::chrono::milliseconds;

struct CaptureCommand {
  CaptureFlags settings;
  std::optional<std::string> input;
  std::vector<std::string> command;
};

// A signal handler can be given nothing but a global.
std::atomic<bool> got_hangup = false;

// Gives what was done with it before.
auto CatchHangup() {
  return std::signal(SIGHUP, [](int /*signal*/) { got_hangup = true; });
}

// From bytes to sinks.
class Pipeline {
 public:
  // `fixed_micros` stands for the time of arrival.
  Pipeline(RecordRouter& router, std::optional<int64_t> fixed_micros)
      : router_(router),
        fixed_micros_(fixed_micros),
        parser_([&router](const LogRecord& record) { router.Add(record); }) {}

  void Feed(std::string_view bytes) {
    ReopenIfAsked();
    parser_.Feed(bytes, fixed_micros_.value_or(NowMicros()));
  }

  // Only in a live input does a pause end a record.
  std::optional<milliseconds> Tick(bool is_live) {
    ReopenIfAsked();
    const auto wait =
        is_live ? parser_.Tick(RecordParser::Clock::now()) : std::nullopt;
    router_.Flush(parser_.unfinished());
    return wait;
  }

  void Finish() {
    parser_.Finish();
    router_.Close();
  }

  bool is_unread() const { return router_.is_unread(); }

 private:
  void ReopenIfAsked() {
    if (got_hangup.exchange(false)) router_.Reopen();
  }

  RecordRouter& router_;
  std::optional<int64_t> fixed_micros_;
  RecordParser parser_;
};

int RunCommand(const std::vector<std::string>& command, bool has_file,
               Pipeline& pipeline) {
  if (const char* diverted = std::getenv("TF_CPP_VLOG_FILENAME");
      diverted != nullptr && *diverted != '\0') {
    Warn(
        fmt::format("TF_CPP_VLOG_FILENAME sends TensorFlow's lines to {}, so "
                    "they are not captured",
                    diverted));
  }
  ProcessOptions options;
  options.read_errors = [&](std::string_view bytes) {
    pipeline.Feed(bytes);
    return true;
  };
  options.forward_signals = true;
  options.keeps_hangup = has_file;
  // Under nohup, the child has to inherit that SIGHUP is ignored.
  bool catches_late = has_file && CatchHangup() == SIG_IGN;
  if (catches_late) std::ignore = std::signal(SIGHUP, SIG_IGN);
  options.tick = [&] {
    if (std::exchange(catches_late, false)) CatchHangup();
    return pipeline.Tick(/*is_live=*/true);
  };
  const absl::StatusOr<int> status = RunProcess(command, options);
  if (status.ok()) return *status;
  Report(MessageOf(status.status()));
  return ShellStatus(status.status());
}

absl::StatusOr<int> FilterInput(const FileDescriptor& input,
                                Pipeline& pipeline) {
  constexpr milliseconds kLongestWait(1000);
  struct stat info = {};
  const bool is_live =
      fstat(input.number(), &info) != 0 || !S_ISREG(info.st_mode);
  std::string buffer(size_t{64} << 10, '\0');
  for (bool is_first = true; Interruption() == 0 && !pipeline.is_unread();) {
    pollfd waiting = {.fd = input.number(), .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1,
             static_cast<int>(
                 pipeline.Tick(is_live).value_or(kLongestWait).count())) <= 0)
      continue;
    TOCO_ASSIGN_OR_RETURN(const size_t count, input.Read(buffer));
    if (count == 0) break;
    const std::string_view bytes(buffer.data(), count);
    // Other kinds are guesses, and any bytes may be in a log.
    if (const FileKind kind = std::exchange(is_first, false)
                                  ? IdentifyFile(bytes)
                                  : FileKind::kText;
        kind == FileKind::kCompressed || kind == FileKind::kZip ||
        kind == FileKind::kTar || kind == FileKind::kTflite) {
      return InvalidError("{}: {}, not a log", input.name(),
                          DescribeFileKind(kind));
    }
    pipeline.Feed(bytes);
  }
  return Interruption() == 0 ? 0 : kSignalStatus + Interruption();
}

absl::StatusOr<FileDescriptor> OpenInput(const std::string& path,
                                         const CaptureConfig& config) {
  for (const SinkConfig& sink :
       config.sinks.empty() ? std::vector<SinkConfig>(1) : config.sinks) {
    TOCO_RETURN_IF_ERROR(CheckSpared(
        path, sink.type == SinkConfig::Type::kConsole ? "-" : sink.path));
  }
  return path == "-" ? FileDescriptor::Duplicate(STDIN_FILENO, "standard input")
                     : FileDescriptor::Open(path, O_RDONLY, path);
}

std::string DescribeCounts(const CaptureCounts& counts) {
  std::vector<std::string> parts;
  for (size_t severity = counts.records.size(); severity-- > 0;) {
    parts.push_back(fmt::format("{} {}", counts.records[severity],
                                SeverityName(static_cast<Severity>(severity))));
  }
  return fmt::format("{} ({} hidden, {} repeated); {} dropped",
                     fmt::join(parts, ", "), counts.hidden, counts.repeats,
                     counts.dropped);
}

absl::StatusOr<ExitStatus> Capture(const CaptureCommand& flags) {
  const bool wraps = !flags.command.empty();
  if (wraps && flags.input)
    return InvalidError("give either --input or a command");
  TOCO_ASSIGN_OR_RETURN(const CaptureConfig config, flags.settings.ToConfig());
  TOCO_ASSIGN_OR_RETURN(const std::optional<int64_t> fixed_micros,
                        FixedTimeMicros());
  std::optional<FileDescriptor> input;
  if (!wraps) {
    TOCO_ASSIGN_OR_RETURN(input, OpenInput(flags.input.value_or("-"), config));
    CatchInterruptions(/*grace_seconds=*/1);
  }
  const bool has_file =
      std::ranges::find(config.sinks, SinkConfig::Type::kFile,
                        &SinkConfig::type) != config.sinks.end();
  if (has_file && !wraps) CatchHangup();

  const int console = wraps ? STDERR_FILENO : STDOUT_FILENO;
  TOCO_ASSIGN_OR_RETURN(
      const std::unique_ptr<RecordRouter> router,
      RecordRouter::Create(config,
                           {.console = console,
                            .console_is_terminal = IsSmartTerminal(console),
                            .color = WantsColor(console),
                            .report = Report}));
  Pipeline pipeline(*router, fixed_micros);
  const absl::StatusOr<int> status =
      wraps ? RunCommand(flags.command, has_file, pipeline)
            : FilterInput(*input, pipeline);
  pipeline.Finish();
  TOCO_RETURN_IF_ERROR(status.status());
  if (config.summary) Report(DescribeCounts(router->counts()));
  if (*status != 0) return static_cast<ExitStatus>(*status);
  if (!wraps && router->has_failed()) return ExitStatus::kError;
  if (router->counts().failing == 0) return ExitStatus::kOk;
  Report(fmt::format("--fail-on: {} at {} or above",
                     Plural(router->counts().failing, "record"),
                     SeverityName(static_cast<Severity>(config.fail_on))));
  return ExitStatus::kFinding;
}

}  // namespace

Action DeclareCapture(Flags& flags) {
  auto values = std::make_shared<CaptureCommand>();
  flags.Text("--input", "FILE", values->input,
             "Without a command: read this, not standard input");
  values->settings.Declare(flags);
  flags.Wrapped(values->command, "Run this, and take its standard error");
  return [values] { return Capture(*values); };
}

}  // namespace toco_log::cli
