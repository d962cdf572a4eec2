

#ifndef LIBTOCO_LOG_SRC_BASE_ENVIRONMENT_H_
#define LIBTOCO_LOG_SRC_BASE_ENVIRONMENT_H_

#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>

namespace toco_log {

// The value of an environment variable; empty if it is not set.
inline std::string GetEnv(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// The name of this machine, or "localhost".
inline std::string HostName() {
  std::array<char, 256> name = {};
  if (gethostname(name.data(), name.size() - 1) != 0) return "localhost";
  return name[0] != '\0' ? name.data() : "localhost";
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_ENVIRONMENT_H_
