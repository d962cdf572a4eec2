// Times the three kinds of row that fast_json.h writes. For each, it prints the
// seconds that we take, and then those of nlohmann-json for the same value.

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "libtoco_log/audit/audit.h"
#include "libtoco_log/audit/row_json.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/training/log/tensor_json.h"
#include "libtoco_log/training/training_writer.h"

namespace toco_log::test {
namespace {

using Writer = std::function<void(std::string&)>;

double MedianSeconds(const Writer& write) {
  constexpr int kRows = 2000;
  std::vector<double> seconds(31);
  for (double& taken : seconds) {
    std::string text;
    const auto start = std::chrono::steady_clock::now();
    for (int row = 0; row < kRows; ++row) {
      text.clear();
      write(text);
    }
    taken =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
            .count() /
        kRows;
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

// Copying a finished tree is the least that building one can cost.
void Compare(const Writer& write) {
  std::string line;
  write(line);
  const OrderedJson tree = OrderedJson::parse(line);
  std::cerr << MedianSeconds(write) << ' '
            << MedianSeconds(
                   [&](std::string& text) { text += OrderedJson(tree).dump(); })
            << '\n';
}

int Measure(const std::string& model) {
  const absl::Status audited = AuditStore({model}, {}, [](const AuditRow& row) {
    Compare([&](std::string& text) { AppendRowJson(row, text); });
    return absl::OkStatus();
  });

  LogRecord record;
  record.message = "Successfully opened dynamic library libcudart.so.11.0";
  record.file = "tensorflow/stream_executor/platform/default/dso_loader.cc";
  record.line = 49;
  RecordFormatter formatter(RecordFormat::kJson);
  Compare([&](std::string& text) { formatter.Append(record, text); });

  const TensorSpec mask =
      TensorSpec::Create("mask", ElementType::kInt64, {33}).value();
  const std::string values(mask.byte_size(), '\0');
  Compare([&](std::string& text) { AppendTensorJson(mask, values, text); });
  return audited.raw_code();
}

}  // namespace
}  // namespace toco_log::test

// NOLINTNEXTLINE(bugprone-exception-escape): any failure may end a benchmark.
int main(int argc, char** argv) {
  return argc == 2 ? toco_log::test::Measure(argv[1]) : 2;
}
