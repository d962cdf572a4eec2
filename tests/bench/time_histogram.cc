// Prints the median seconds that Histogram::Add takes for the raw values in a
// file on one thread and on two, and those of a plain scan of the same memory.
//   time_histogram TYPE FILE

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>

#include "libtoco_log/summary/histogram.h"
#include "tests/support/files.h"

namespace {

double MedianSeconds(const std::function<void()>& work) {
  std::array<double, 9> seconds = {};
  for (double& one : seconds) {
    const auto start = std::chrono::steady_clock::now();
    work();
    one =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
            .count();
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc != 3) return 2;
  const toco_log::ElementType type = toco_log::ElementTypeFromName(argv[1]);
  const std::string values = toco_log::test::ReadFile(argv[2]);
  for (const size_t threads : {1, 2}) {
    fmt::print("{} ", MedianSeconds([&] {
                 std::ignore = toco_log::Histogram().Add(type, values, threads);
               }));
  }
  // The C library's vectorized search, for a byte that is not there.
  const std::string blank(values.size(), 'a');
  volatile bool found = false;
  fmt::print("{}\n", MedianSeconds([&] {
               found = blank.find('b') != std::string::npos;
             }));
  return found ? 1 : 0;
}
