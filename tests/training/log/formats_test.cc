#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/src/io/archive/gzip.h"
#include "libtoco_log/training/training_reader.h"
#include "libtoco_log/training/training_writer.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::array kAllFormats = {LogFormat::kText,     LogFormat::kBinary,
                                    LogFormat::kTfRecord, LogFormat::kStruct,
                                    LogFormat::kStream,   LogFormat::kJsonl,
                                    LogFormat::kCsv};

// Every type, with the ends of each range and bytes that are line ends.
Trajectory EveryType(const std::string& context, int steps) {
  using enum ElementType;
  LogSchema schema;
  for (const ElementType type : {kFloat32, kFloat64, kInt8, kInt16, kInt32,
                                 kInt64, kUint8, kUint16, kUint32, kUint64}) {
    schema.features.push_back(ValueOf(
        TensorSpec::Create(std::string(ElementTypeName(type)), type, {1, 3})));
  }
  schema.reward = ValueOf(TensorSpec::Create("delta_size", kInt64, {1}));
  Trajectory trajectory(context, schema);
  for (int step = 0; step < steps; ++step) {
    for (size_t list = 0; list < schema.features.size(); ++list) {
      WithElementType(schema.list(list), [&]<typename T>(T /*zero*/) {
        // A SequenceExample has no doubles.
        using Limits = std::numeric_limits<
            std::conditional_t<std::is_floating_point_v<T>, float, T>>;
        for (const T value :
             std::array<T, 3>{Limits::lowest(), Limits::max(), '\n'}) {
          AppendElement(value, trajectory.lists[list]);
        }
      });
    }
    AppendElement<int64_t>(-step, trajectory.lists.back());
  }
  return trajectory;
}

std::string Written(LogFormat format,
                    const std::vector<Trajectory>& trajectories) {
  std::string bytes;
  TrainingWriter writer(format, [&](std::string_view part) {
    bytes += part;
    return absl::OkStatus();
  });
  for (const Trajectory& trajectory : trajectories)
    EXPECT_OK(writer.Add(trajectory));
  EXPECT_OK(writer.Finish());
  return bytes;
}

struct Reading {
  absl::Status status;
  std::vector<Trajectory> trajectories;
  std::vector<std::string> faults;

  // Such as "a:2".
  std::vector<std::string> Steps() const {
    std::vector<std::string> steps;
    steps.reserve(trajectories.size());
    for (const Trajectory& one : trajectories)
      steps.push_back(fmt::format("{}:{}", one.context, one.steps()));
    return steps;
  }
};

Reading ReadBack(std::string_view bytes,
                 const TrainingReadOptions& options = {}) {
  const TempDir dir;
  Reading reading;
  LogVisitor visitor;
  visitor.trajectory = [&](Trajectory trajectory) {
    EXPECT_OK(trajectory.CheckEven());
    reading.trajectories.push_back(std::move(trajectory));
    return absl::OkStatus();
  };
  visitor.fault = visitor.non_finite = [&](const LogFault& fault) {
    reading.faults.push_back(fault.Describe());
    return absl::OkStatus();
  };
  reading.status = ReadTrainingLog(dir.Write("log", bytes), options, visitor);
  return reading;
}

TEST(TrainingFormatsTest, ThreadsGiveTheSameContextsAndFaultsInOrder) {
  std::vector<Trajectory> written;
  written.reserve(90);
  // Together they are larger than one batch.
  for (int index = 0; index < 90; ++index)
    written.push_back(EveryType(std::to_string(index), index % 3 * 700));
  std::string log = Written(LogFormat::kStream, written);
  log.resize(log.size() - 3);
  TrainingReadOptions options;
  options.jobs = 3;
  const Reading alone = ReadBack(log);
  const Reading together = ReadBack(log, options);
  EXPECT_EQ(together.Steps(), alone.Steps());
  EXPECT_EQ(together.faults, alone.faults);
  EXPECT_EQ(together.faults.size(), 2);
  for (size_t index = 0; index + 1 < written.size(); ++index)
    ASSERT_TRUE(together.trajectories.at(index).lists == written[index].lists);
}

TEST(TrainingFormatsTest, WithSpecsEachFormatGivesEveryValueBack) {
  const Trajectory original = EveryType("=f,\"", 3);
  TrainingReadOptions options;
  options.specs = original.schema;
  for (const LogFormat format : kAllFormats) {
    const std::string plain = Written(format, {original});
    for (const std::string& bytes :
         {plain,
          ValueOf(Gzip(plain.substr(0, 9))) + ValueOf(Gzip(plain.substr(9)))}) {
      const Reading reading = ReadBack(bytes, options);
      EXPECT_OK(reading.status);
      EXPECT_THAT(reading.faults, testing::IsEmpty());
      ASSERT_EQ(reading.trajectories.size(), 1) << static_cast<int>(format);
      EXPECT_EQ(reading.trajectories[0].schema, original.schema);
      EXPECT_EQ(reading.trajectories[0].lists, original.lists);
    }
  }
}

TEST(TrainingFormatsTest, AContextThatReturnsIsJoinedUnlessOrderIsAskedFor) {
  const std::vector parts = {EveryType("b", 1), EveryType("none", 0),
                             EveryType("a", 1), EveryType("b", 2)};
  const std::string stream = Written(LogFormat::kStream, parts);
  const Reading joined = ReadBack(stream);
  EXPECT_THAT(joined.Steps(), ElementsAre("b:3", "none:0", "a:1"));
  TrainingReadOptions in_order;
  in_order.in_file_order = true;
  EXPECT_EQ(
      Written(LogFormat::kStream, ReadBack(stream, in_order).trajectories),
      stream);
  EXPECT_THAT(
      ReadBack(Written(LogFormat::kTfRecord, joined.trajectories)).Steps(),
      ElementsAre("0:3", "1:1"));
  EXPECT_EQ(ReadBack(Written(LogFormat::kStruct, joined.trajectories)).Steps(),
            joined.Steps());
  EXPECT_THAT(ReadBack("").Steps(), testing::IsEmpty());
}

TEST(TrainingFormatsTest, ACutLogHasAFaultAndKeepsItsWholeSteps) {
  for (const LogFormat format :
       {LogFormat::kStream, LogFormat::kTfRecord, LogFormat::kStruct}) {
    const std::string whole =
        Written(format, {EveryType("a", 2), EveryType("b", 1)});
    const size_t first = Written(format, {EveryType("a", 2)}).size();
    size_t unnoticed = 0;
    for (size_t size = 1; size < whole.size(); ++size) {
      const Reading reading = ReadBack(whole.substr(0, size));
      unnoticed += reading.status.ok() && reading.faults.empty() ? 1 : 0;
      if (size > first + 3) {
        EXPECT_THAT(reading.Steps(), testing::Contains(testing::EndsWith(":2")))
            << size;
      }
    }
    // Only a cut between two records cannot be told.
    EXPECT_LE(unnoticed, format == LogFormat::kStream ? 5 : 2);
  }
  const std::string packed =
      ValueOf(Gzip(Written(LogFormat::kStream, {EveryType("a", 2)})));
  EXPECT_THAT(ReadBack(packed.substr(0, packed.size() - 1)).faults,
              ElementsAre(HasSubstr("gzip")));
}

TEST(TrainingFormatsTest, FaultsHaveTheirContextObservationAndOffset) {
  Trajectory odd = EveryType("f", 2);
  const std::string nan("\0\0\xc0\x7f", 4);
  odd.lists[0].replace(16, 4, nan);
  for (const auto& [format, context] : {std::pair(LogFormat::kStream, "f"),
                                        std::pair(LogFormat::kTfRecord, "0")}) {
    const std::string bytes = Written(format, {odd});
    EXPECT_THAT(
        ReadBack(bytes).faults,
        ElementsAre(fmt::format("byte {}: context '{}', observation 1: "
                                "float32[1] is NaN, not a finite number",
                                bytes.find(nan), context)));
  }
  const std::string stream = Written(LogFormat::kStream, {EveryType("f", 2)});
  EXPECT_THAT(
      ReadBack(stream.substr(0, stream.find(R"({"outcome":1})"))).faults,
      ElementsAre(testing::EndsWith(
          "observation 1: reward is missing records. Expected 2 got 1")));
  const Reading uneven = ReadBack(R"(feature_lists {
      feature_list { key: "a" value { feature { int64_list { value: 1 } } feature { int64_list { value: 2 } } } }
      feature_list { key: "b" value { feature { int64_list { value: 1 } } } } })");
  EXPECT_THAT(
      uneven.faults,
      ElementsAre(HasSubstr("b has missing records. Expected 2 got 1")));
  EXPECT_THAT(uneven.Steps(), ElementsAre(":1"));
}

TEST(TrainingFormatsTest, ALineThatOnlyStartsLikeARecordIsAFault) {
  std::string stream = Written(LogFormat::kStream, {EveryType("f", 2)});
  stream.insert(stream.find(R"({"observation":1})") + 16, "x");
  EXPECT_THAT(ReadBack(stream).faults, testing::Not(testing::IsEmpty()));
}

TEST(TrainingFormatsTest, OneOutcomeAtTheEndIsAFinalReward) {
  std::string stream = Written(LogFormat::kStream, {EveryType("f", 2)});
  const std::string whole = stream;
  stream.erase(stream.find(R"({"outcome":0})"), 23);
  const Reading reading = ReadBack(stream);
  EXPECT_THAT(reading.faults, testing::IsEmpty());
  EXPECT_EQ(Written(LogFormat::kStream, reading.trajectories), whole);
}

TEST(TrainingFormatsTest, ADamagedRecordCostsNoOther) {
  const std::string one = Written(LogFormat::kTfRecord, {EveryType("", 1)});
  for (const size_t place : {1, 40}) {
    std::string bytes = one + one + one;
    bytes[one.size() + place] ^= 1;
    const Reading reading = ReadBack(bytes);
    EXPECT_THAT(reading.faults,
                ElementsAre(HasSubstr(fmt::format("byte {}: ", one.size()))));
    EXPECT_THAT(reading.Steps(), ElementsAre("0:1", "2:1"));
  }
}

TEST(TrainingFormatsTest, WhatIsReadAfterFlipsCanBeWritten) {
  std::mt19937 random = SeededRandom();
  for (const LogFormat format : kAllFormats) {
    const std::string whole = Written(format, {EveryType("a", 2)});
    int noticed = 0;
    for (int trial = 0; trial < 200; ++trial) {
      const Reading reading = ReadBack(WithFlippedBytes(whole, random));
      noticed += reading.status.ok() && reading.faults.empty() ? 0 : 1;
      Written(LogFormat::kTfRecord, reading.trajectories);
    }
    EXPECT_GT(noticed, 20);
  }
}

TEST(TrainingFormatsTest, RefusesOtherFiles) {
  EXPECT_ERROR(ReadBack(SampleModel()).status,
               "a .tflite model, not a training log");
  EXPECT_ERROR(ReadBack("Hello\n").status, "no line is a CSV header");
  EXPECT_ERROR(ReadBack("context { feature { key: 'a' value {} } }").status,
               "tf.Example");
}

}  // namespace
}  // namespace toco_log::test
