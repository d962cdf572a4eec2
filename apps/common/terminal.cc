#include "apps/common/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>
#include <tuple>
#include <utility>

#include "libtoco_log/src/base/environment.h"

namespace toco_log::cli {

bool IsSmartTerminal(int descriptor) {
  return isatty(descriptor) != 0 && GetEnv("TERM") != "dumb";
}

bool WantsColor(int descriptor) {
  return GetEnv("NO_COLOR").empty() && IsSmartTerminal(descriptor);
}

void WriteToStderr(std::string_view text) {
  std::ignore = write(STDERR_FILENO, text.data(), text.size());
}

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kFirstDelay(500);
constexpr std::chrono::milliseconds kRedrawDelay(100);
constexpr std::string_view kWipeLine = "\r\x1b[K";

class Line {
 public:
  Line(std::string verb, std::string (*format)(uint64_t))
      : verb_(std::move(verb)), format_(format) {}
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  ~Line() {
    if (drawn_) WriteToStderr(kWipeLine);
  }

  void Update(uint64_t done, uint64_t total) {
    const Clock::time_point now = Clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + kRedrawDelay;
    drawn_ = true;
    WriteToStderr(fmt::format("{}{} {}{}", kWipeLine, verb_, format_(done),
                              total == 0 ? "" : " of " + format_(total)));
  }

 private:
  std::string verb_;
  std::string (*format_)(uint64_t);
  Clock::time_point next_draw_ = Clock::now() + kFirstDelay;
  bool drawn_ = false;
};

}  // namespace

ProgressCallback ProgressLine(std::string verb,
                              std::string (*format)(uint64_t)) {
  if (!IsSmartTerminal(STDERR_FILENO)) return {};
  return [line = std::make_shared<Line>(std::move(verb), format)](
             uint64_t done, uint64_t total) { line->Update(done, total); };
}

}  // namespace toco_log::cli
