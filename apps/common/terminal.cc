#include "apps/common/terminal.h"

#include <unistd.h>

#include <cstdlib>
#include <tuple>

namespace toco_log::cli {
namespace {

std::string_view Setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool IsSmartTerminal(int descriptor) {
  return isatty(descriptor) != 0 && Setting("TERM") != "dumb";
}

bool WantsColor(const std::string& path) {
  return path == "-" && WantsColor(STDOUT_FILENO);
}

bool WantsColor(int descriptor) {
  return Setting("NO_COLOR").empty() && IsSmartTerminal(descriptor);
}

std::string Styled(std::string_view text, Style style) {
  if (style == Style::kPlain || text.empty()) return std::string(text);
  return std::string(style == Style::kHeading ? "\x1b[1m" : "\x1b[33m")
      .append(text)
      .append("\x1b[0m");
}

void WriteToStderr(std::string_view text) {
  std::ignore = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace toco_log::cli
