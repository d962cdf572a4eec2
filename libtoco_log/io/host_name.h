#ifndef LIBTOCO_LOG_IO_HOST_NAME_H_
#define LIBTOCO_LOG_IO_HOST_NAME_H_

#include <unistd.h>

#include <array>
#include <string>

namespace toco_log {

// The name of this machine, or "localhost".
inline std::string HostName() {
  std::array<char, 256> name = {};
  return gethostname(name.data(), name.size() - 1) == 0 && name[0] != '\0'
             ? name.data()
             : "localhost";
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_HOST_NAME_H_
