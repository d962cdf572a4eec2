#include "libtoco_log/src/base/parallel.h"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <thread>
#include <vector>

#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

TEST(RunInOrderTest, StepsRunInOrderHoweverTasksFinish) {
  std::vector<size_t> expected(10'000);
  std::iota(expected.begin(), expected.end(), 0);
  for (const size_t jobs : {1, 2, 9}) {
    std::vector<size_t> order;
    std::atomic<size_t> started = 0;
    EXPECT_OK(
        RunInOrder(expected.size(), jobs, [&](size_t index) -> OrderedStep {
          ++started;
          while (jobs > 1 && index == 0 && started < 100)
            std::this_thread::yield();
          return [&order, index] {
            order.push_back(index);
            return absl::OkStatus();
          };
        }));
    EXPECT_EQ(order, expected);
  }
}

TEST(RunInOrderTest, StopsAtTheFirstError) {
  std::atomic<size_t> started = 0;
  EXPECT_ERROR(RunInOrder(1'000'000, 4,
                          [&](size_t index) -> OrderedStep {
                            ++started;
                            return [index] {
                              return index < 7
                                         ? absl::OkStatus()
                                         : absl::UnknownError(
                                               std::to_string(index) + "!");
                            };
                          }),
               "7!");
  EXPECT_LT(started, 10'000);
}

}  // namespace
}  // namespace toco_log::test
