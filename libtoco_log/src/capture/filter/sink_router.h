// This folder decides which log records are kept, and which sinks get them.

#ifndef LIBTOCO_LOG_SRC_CAPTURE_FILTER_SINK_ROUTER_H_
#define LIBTOCO_LOG_SRC_CAPTURE_FILTER_SINK_ROUTER_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libtoco_log/capture/record_router.h"
#include "libtoco_log/src/capture/filter/line_gate.h"
#include "libtoco_log/src/capture/filter/record_filter.h"
#include "libtoco_log/src/capture/filter/repeat_counter.h"
#include "libtoco_log/src/capture/sinks/sink.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// The RecordRouter that RecordRouter::Create gives.
class SinkRouter final : public RecordRouter {
 public:
  SinkRouter(CaptureConfig config, RouterEnvironment environment);

  // Compiles the filters, and checks and opens the sinks.
  absl::Status Start();

  using RecordRouter::Flush;
  void Add(const LogRecord& record) override;
  void AddFromStdout(const LogRecord& record) override;
  void Flush(const std::string& unfinished) override;
  void Reopen() override;
  void Close() override;
  void CloseWith(const LogRecord& last) override;
  Verdict verdict() const override;
  const CaptureConfig& config() const override { return config_; }
  const CaptureCounts& counts() const override { return counts_; }
  bool is_unread() const override;
  bool wants_input() const override;
  bool can_fork() const override;
  std::unique_ptr<RecordRouter> Fork() const override;
  void Merge(RecordRouter& fork) override;

 private:
  struct Route {
    SinkConfig config;
    std::unique_ptr<Sink> sink;
    // Whether standard error gets all of its records anyway.
    bool is_mirrored = false;
    absl::Status failure;
  };

  Route& AddRoute(const SinkConfig& sink);
  void AddEachPart(const LogRecord& record);
  void AddUnlessDropped(const LogRecord& record);
  void AddKept(const LogRecord& record);
  bool Takes(const Route& route, const LogRecord& record) const;
  bool Send(const LogRecord& record, std::optional<Level> own_level);
  size_t SendFollowers(Route& route, const LogRecord& hidden);
  void SendTo(Route& route, const LogRecord& record);
  void FlushRoute(Route& route);

  CaptureConfig config_;
  RouterEnvironment environment_;
  FileDescriptor console_;
  FileDescriptor errors_;
  RecordFilter filter_;
  std::shared_ptr<const LineGate> gate_;  // Null without fail_on_match.
  RepeatCounter repeats_;
  std::vector<Route> routes_;
  CaptureCounts counts_;
  bool has_failed_ = false;
  bool is_fork_ = false;
  bool is_adding_stdout_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_FILTER_SINK_ROUTER_H_
