// Uses toco_log::summary as the manual shows.

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "expect.h"
#include "libtoco_log/io/proto/tfrecord.h"
#include "libtoco_log/summary/event_reader.h"
#include "libtoco_log/summary/event_writer.h"
#include "libtoco_log/summary/histogram.h"
#include "libtoco_log/summary/weights.h"
#include "libtoco_log/tensor/array_reader.h"

namespace toco_log {
namespace {

void UseEvents(const std::string& data) {
  Histogram histogram;
  const std::vector<float> values = {1, 2, 3};
  Expect(histogram.Add(std::span(values)).count() == 0);
  Expect(histogram.Merge(histogram).ok() && histogram.sum() == 12);
  Expect(histogram.Percentile(100) == 3);
  const std::string logs = EmptyFolder("events");
  Expect(WriteEvents(logs, 5, {{histogram.EncodeSummary("w")}}).ok());
  Expect(ValueOf(ReadEventOverview(logs)).tags.at({".", "w"}).last_step == 5);
  const Series series = ValueOf(ReadSeries(logs, "w"));
  Expect(std::get<Distribution>(series.points.at(0).value).count() == 6);
  Expect(std::holds_alternative<double>(
      ValueOf(ReadSeries(data + "/runs", "loss")).points.at(0).value));

  std::string records;
  const auto add = [&](uint64_t /*offset*/, std::string_view record) {
    records += record;
    return absl::OkStatus();
  };
  Expect(
      ScanRecords(Bytes(FrameRecord("a") + FrameRecord("b")), {add, {}}).ok());
  Expect(records == "ab");
}

void UseWeights(const std::string& data) {
  int weights = 0;
  const auto count = [&](const Weight& weight) {
    weights += weight.histogram.ok() ? 1 : 0;
  };
  Expect(ForEachWeight(ValueOf(LoadModel(data + "/sample.tflite")), {}, count)
             .ok());
  Expect(weights == 4);
  Expect(ForEachWeightInPath(data + "/checkpoint", "", {}, count).ok());
  Expect(weights > 4);

  size_t bytes = 0;
  const ArrayVisitor visitor = {[](const ArrayInfo& /*array*/) { return true; },
                                [&](std::string_view elements) {
                                  bytes += elements.size();
                                  return absl::OkStatus();
                                }};
  Expect(
      ReadArrays(data + "/../fuzz/inputs/tensor_file/f.npy", {}, visitor).ok());
  Expect(bytes > 0);
}

}  // namespace
}  // namespace toco_log

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test.
int main(int argc, char** argv) {
  Expect(argc == 2);
  const std::string data = argv[1];
  toco_log::UseEvents(data);
  toco_log::UseWeights(data);
}
