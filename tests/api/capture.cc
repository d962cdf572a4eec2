// Pins the public headers in libtoco_log/capture/; see pin.h.

#include "pin.h"

#include "libtoco_log/capture/capture_config.h"

PIN_HEADER(CaptureConfig) {
  PIN_ENUM(Level, 1, kInfo, kWarning, kError, kFatal, kOff);
  PIN_FUNCTION(Reaches, (Severity::kInfo, Level::kInfo), bool(Severity, Level));
  static_assert(Reaches(Severity::kError, Level::kError));
  PIN_ENUM(RecordFormat, 0, kText, kJson, kGithub);

  PIN_ENUM(Rotation::Kind, 0, kNever, kDaily, kHourly, kBySize);
  PIN_STRUCT(Rotation, FIELD(kind, Rotation::Kind), FIELD(max_bytes, uint64_t),
             FIELD(keep, optional<uint64_t>), FIELD(gzip, bool));

  PIN_ENUM(SinkConfig::Type, 0, kConsole, kFile, kSyslog);
  PIN_STRUCT(
      SinkConfig, FIELD(type, SinkConfig::Type), FIELD(level, optional<Level>),
      FIELD(format, optional<RecordFormat>), FIELD(path, string),
      FIELD(rotation, Rotation), FIELD(tag, string), FIELD(facility, int));
  PIN_METHOD(SinkConfig, Set, ("key", "value"),
             absl::Status(string_view, const string&));
  PIN_METHOD(SinkConfig, Check, (), absl::Status() const);

  PIN_STRUCT(CaptureConfig, FIELD(level, Level),
             FIELD(level_by_glob, vector<std::pair<string, Level>>),
             FIELD(drop, Strings), FIELD(dedupe, bool),
             FIELD(quiet_startup, bool), FIELD(format, optional<RecordFormat>),
             FIELD(fail_on, Level), FIELD(summary, bool),
             FIELD(sinks, vector<SinkConfig>), FIELD(patterns, Strings),
             FIELD(fail_on_match, Strings));
  PIN_METHOD(CaptureConfig, Set, ("key", "value"),
             absl::Status(string_view, const string&));
  PIN_METHOD(CaptureConfig, Read, ("path"), absl::Status(const string&));
}

#include "libtoco_log/capture/line_header.h"

PIN_HEADER(LineHeader) {
  PIN_STRUCT(LineHeader, FIELD(severity, Severity),
             FIELD(local_time, optional<LocalTime>),
             FIELD(unix_micros, optional<int64_t>), FIELD(file, string_view),
             FIELD(line, optional<uint32_t>), FIELD(thread, optional<uint64_t>),
             FIELD(logger, string_view), FIELD(message, string_view));
  PIN_FUNCTION(ParseLineHeader, ("line"), optional<LineHeader>(string_view));
  PIN_FUNCTION(ReadLineHeader, ("line", Lvalue<LineHeader>()),
               bool(string_view, LineHeader&));
  static_assert(
      same_as<HeaderParser, std::function<optional<LineHeader>(string_view)>>);
  PIN_FUNCTION(FindInnerHeader, ("line"), optional<size_t>(string_view));
  PIN_FUNCTION(LauncherPrefix, ("line"), string_view(string_view));
}

#include "libtoco_log/capture/line_splitter.h"

PIN_HEADER(LineSplitter) {
  PIN_CONSTANT(kMaxRecordBytes, size_t, 1'114'112);
  PIN_STRUCT(RawLine, FIELD(text, string_view), FIELD(is_bar, bool),
             FIELD(lacks_end, bool), FIELD(may_have_codes, bool));
  PinConstructor<LineSplitter>([](const RawLine&) {});
  PinConstructor<LineSplitter>([](const RawLine&) {}, HeaderParser());
  PinCopyable<LineSplitter>();
  PIN_METHOD(LineSplitter, Feed, ("bytes"), void(string_view));
  PIN_METHOD(LineSplitter, Flush, (), void());
  PIN_METHOD(LineSplitter, Finish, (), void());
  PIN_METHOD(LineSplitter, Unfinished, (), string() const);
  PIN_METHOD(LineSplitter, is_drawing, (), bool() const);
}

#include "libtoco_log/capture/local_time.h"

PIN_HEADER(LocalTime) {
  PIN_STRUCT(LocalTime, FIELD(year, int), FIELD(month, int), FIELD(day, int),
             FIELD(hour, int), FIELD(minute, int), FIELD(second, int),
             FIELD(micros, int), FIELD(offset, int));
  PIN_FUNCTION(ToUnixMicros, ({}), optional<int64_t>(const LocalTime&));
  PinConstructor<LocalZone>();
  PinCopyable<LocalZone>();
  PIN_METHOD(LocalZone, ToLocal, (0), LocalTime(int64_t));
  PIN_METHOD(LocalZone, ToMicros, ({}, 0),
             optional<int64_t>(LocalTime, int64_t));
  PIN_METHOD(LocalZone, AppendRfc3339, (0, Lvalue<string>()),
             void(int64_t, string&));
  PIN_METHOD(LocalZone, WriteRfc3339, (0, nullptr), char*(int64_t, char*));
}

#include "libtoco_log/capture/log_record.h"

PIN_HEADER(LogRecord) {
  PIN_ENUM(Severity, 0, kUnknown, kInfo, kWarning, kError, kFatal);
  PIN_FUNCTION(SeverityName, (Severity::kInfo), string_view(Severity));
  static_assert(SeverityName(Severity::kInfo) == "INFO");
  PIN_STRUCT(LogRecord, FIELD(severity, Severity), FIELD(micros, int64_t),
             FIELD(message, string), FIELD(text, string), FIELD(file, string),
             FIELD(line, optional<uint32_t>), FIELD(thread, optional<uint64_t>),
             FIELD(logger, string), FIELD(prefix, string),
             FIELD(ends_mid_line, bool), FIELD(repeats, uint64_t),
             FIELD(own_lines, optional<size_t>));
}

#include "libtoco_log/capture/record_filter.h"

PIN_HEADER(RecordFilter) {
  PinConstructor<RecordFilter>();
  PinCopyable<RecordFilter>();
  PIN_FUNCTION(RecordFilter::Create, ({}),
               absl::StatusOr<RecordFilter>(const CaptureConfig&));
  PIN_METHOD(RecordFilter, Drops, (Lvalue<LogRecord>()),
             bool(const LogRecord&) const);
  PIN_METHOD(RecordFilter, LevelFor, (Lvalue<LogRecord>()),
             optional<Level>(const LogRecord&) const);
}

#include "libtoco_log/capture/record_formatter.h"

PIN_HEADER(RecordFormatter) {
  PinConstructor<RecordFormatter>(RecordFormat::kText);
  PinConstructor<RecordFormatter>(RecordFormat::kText, /*color=*/true);
  PinCopyable<RecordFormatter>();
  PIN_METHOD(RecordFormatter, format, (), RecordFormat() const);
  PIN_METHOD(RecordFormatter, Append, (Lvalue<LogRecord>(), Lvalue<string>()),
             void(const LogRecord&, string&));
}

#include "libtoco_log/capture/record_parser.h"

PIN_HEADER(RecordParser) {
  static_assert(same_as<RecordParser::Clock, std::chrono::steady_clock>);
  PinConstructor<RecordParser>([](const LogRecord&) {});
  PinConstructor<RecordParser>([](const LogRecord&) {}, HeaderParser());
  PIN_METHOD(RecordParser, EndRecord, (), void());
  PIN_METHOD(RecordParser, Feed, ("bytes", 0), void(string_view, int64_t));
  PIN_METHOD(
      RecordParser, Tick, (RecordParser::Clock::now()),
      optional<std::chrono::milliseconds>(RecordParser::Clock::time_point));
  PIN_METHOD(RecordParser, Finish, (), void(bool));
  PIN_METHOD(RecordParser, unfinished, (), const string&() const);
}

#include "libtoco_log/capture/record_router.h"

PIN_HEADER(RecordRouter) {
  PIN_STRUCT(CaptureCounts, FIELD(records, std::array<uint64_t, 5>),
             FIELD(dropped, uint64_t), FIELD(hidden, uint64_t),
             FIELD(repeats, uint64_t), FIELD(failing, uint64_t),
             FIELD(with_nul_bytes, uint64_t), FIELD(matching_lines, uint64_t),
             FIELD(first_matching_line, string));
  PIN_STRUCT(RouterEnvironment, FIELD(console, int),
             FIELD(console_is_terminal, bool), FIELD(color, bool),
             FIELD(clock, std::function<int64_t()>),
             FIELD(report, std::function<void(const string&)>));
  PIN_FUNCTION(RecordRouter::Create, ({}, {}),
               absl::StatusOr<std::unique_ptr<RecordRouter>>(
                   const CaptureConfig&, RouterEnvironment));
  PIN_METHOD(RecordRouter, Add, (Lvalue<LogRecord>()), void(const LogRecord&));
  PIN_METHOD(RecordRouter, Flush, (), void(const string&));
  PIN_METHOD(RecordRouter, Reopen, (), void());
  PIN_METHOD(RecordRouter, Close, (), void());
  PIN_METHOD(RecordRouter, counts, (), const CaptureCounts&() const);
  PIN_METHOD(RecordRouter, has_failed, (), bool() const);
  PIN_METHOD(RecordRouter, is_unread, (), bool() const);
  PIN_METHOD(RecordRouter, wants_input, (), bool() const);
  PIN_METHOD(RecordRouter, CloseWith, (Lvalue<LogRecord>()),
             void(const LogRecord&));
  PIN_METHOD(RecordRouter, can_fork, (), bool() const);
  PIN_METHOD(RecordRouter, Fork, (), std::unique_ptr<RecordRouter>() const);
  PIN_METHOD(RecordRouter, Merge, (Lvalue<RecordRouter>()),
             void(RecordRouter&));
}

#include "libtoco_log/capture/repeat_counter.h"

PIN_HEADER(RepeatCounter) {
  PinConstructor<RepeatCounter>([](const LogRecord&) {});
  PinCopyable<RepeatCounter>();
  PIN_METHOD(RepeatCounter, Absorbs, (Lvalue<LogRecord>()),
             bool(const LogRecord&));
  PIN_METHOD(RepeatCounter, Tick, (0), void(int64_t));
  PIN_METHOD(RepeatCounter, TellCounts, (), void());
}
