#include "libtoco_log/training/logger.h"

#include <gmock/gmock.h>

#include <array>
#include <sstream>
#include <string>

#include "libtoco_log/io/proto/proto_encoding.h"
#include "proto/tensorflow_example.pb.h"
#include "tests/support/proto_text.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

using enum ElementType;
using testing::HasSubstr;

Logger MakeLogger(ElementType reward = kFloat32, bool include_reward = true) {
  return ValueOf(Logger::Create(
      {{ValueOf(TensorSpec::Create("f", kFloat32, {1, 2})), std::nullopt},
       {ValueOf(TensorSpec::Create("op", kInt64, {1})), "wide"},
       {ValueOf(TensorSpec::Create("narrow", kInt32, {1})), std::nullopt}},
      ValueOf(TensorSpec::Create("reward", reward, {1})), include_reward));
}

void LogStep(Logger& logger) {
  EXPECT_OK(logger.LogFloat(0, std::array{0.5F, 2.0F}));
  EXPECT_OK(logger.LogInt64(1, std::array{int64_t{1} << 40}));
  EXPECT_OK(logger.LogInt32(2, std::array{-1}));
}

// One list of the flushed log, as protobuf's own parser reads it.
std::string Flushed(Logger& logger, const std::string& key,
                    LogFormat format = LogFormat::kBinary) {
  std::ostringstream out;
  EXPECT_OK(logger.Flush(out, format));
  tf::SequenceExample example;
  EXPECT_OK(DecodeProto(out.str(),
                        format == LogFormat::kText ? ProtoEncoding::kText
                                                   : ProtoEncoding::kBinary,
                        example));
  const auto& lists = example.feature_lists().feature_list();
  return lists.contains(key) ? OneLineText(lists.at(key)) : "absent";
}

TEST(LoggerTest, WritesEachTypeAsTextOrBinaryAndThenIsEmpty) {
  Logger logger = MakeLogger(kFloat32, /*include_reward=*/false);
  for (const LogFormat format : {LogFormat::kBinary, LogFormat::kText}) {
    for (const auto& [key, list] :
         {std::pair("f", "feature { float_list { value: 0.5 value: 2 } }"),
          std::pair("wide", "feature { int64_list { value: 1099511627776 } }"),
          std::pair("narrow", "feature { int64_list { value: -1 } }"),
          std::pair("reward", "absent")}) {
      LogStep(logger);
      EXPECT_EQ(Flushed(logger, key, format), list);
    }
  }
  EXPECT_EQ(Flushed(logger, "f"), "absent");
  EXPECT_ERROR(logger.LogFloatReward(1), "no reward");
}

TEST(LoggerTest, TakesRawBytesAndFillsInPlace) {
  Logger logger = MakeLogger(kFloat32, /*include_reward=*/false);
  EXPECT_EQ(ValueOf(logger.AddEntry(0)).size(), 8);
  EXPECT_OK(logger.LogBytes(1, std::string(8, '\0')));
  ValueOf(logger.AddEntry(2))[0] = 7;
  EXPECT_EQ(Flushed(logger, "narrow"), "feature { int64_list { value: 7 } }");
}

TEST(LoggerTest, RewardsComeEachStepOrAtTheEndInEachType) {
  const auto rewards = [](ElementType type, auto each_step, auto at_the_end) {
    Logger logger = MakeLogger(type);
    LogStep(logger);
    EXPECT_OK((logger.*each_step)(0));
    LogStep(logger);
    EXPECT_OK((logger.*each_step)(3));
    EXPECT_ERROR((logger.*at_the_end)(3), "cannot follow other rewards");
    std::string stepwise = Flushed(logger, "reward");
    EXPECT_ERROR((logger.*at_the_end)(3), "needs a step");
    LogStep(logger);
    LogStep(logger);
    EXPECT_OK((logger.*at_the_end)(3));
    EXPECT_EQ(Flushed(logger, "reward"), stepwise);
    return stepwise;
  };
  const char* whole =
      "feature { int64_list { value: 0 } } feature { int64_list { value: 3 } }";
  EXPECT_EQ(
      rewards(kInt32, &Logger::LogInt32Reward, &Logger::LogInt32FinalReward),
      whole);
  EXPECT_EQ(
      rewards(kInt64, &Logger::LogInt64Reward, &Logger::LogInt64FinalReward),
      whole);
  EXPECT_THAT(
      rewards(kFloat32, &Logger::LogFloatReward, &Logger::LogFloatFinalReward),
      testing::EndsWith("float_list { value: 3 } }"));
}

TEST(LoggerTest, ChecksTypesSizesAndNames) {
  Logger logger = MakeLogger();
  EXPECT_ERROR(logger.LogInt32(0, std::array{1, 2}), "f is float [1,2]");
  EXPECT_ERROR(logger.LogFloat(0, std::array{1.0F}), "given 4 bytes");
  EXPECT_ERROR(logger.LogBytes(1, "abc"), "given 3 bytes");
  EXPECT_ERROR(logger.LogFloat(3, std::array{1.0F}), "no feature 3");
  EXPECT_ERROR(logger.AddEntry(3), "no feature 3");
  EXPECT_ERROR(logger.LogInt32Reward(1), "the reward is float");
  const TensorSpec spec = ValueOf(TensorSpec::Create("a", kFloat32, {1}));
  EXPECT_ERROR(
      Logger::Create({{spec, "b"}, {spec.Renamed("b"), {}}}, spec, false),
      "logged as 'b'");
  EXPECT_ERROR(Logger::Create({{spec, {}}}, spec, true), "logged as 'a'");
}

TEST(LoggerTest, UnevenListsAreAllNamedAndNothingIsLost) {
  Logger logger = MakeLogger();
  LogStep(logger);
  LogStep(logger);
  EXPECT_OK(logger.LogInt64(1, std::array{int64_t{5}}));
  std::ostringstream out;
  EXPECT_EQ(ErrorOf(logger.Flush(out)),
            "f has missing records. Expected 3 got 2; narrow has missing "
            "records. Expected 3 got 2; "
            "reward is missing records. Expected 3 got 0");
  EXPECT_EQ(out.str(), "");
  EXPECT_OK(logger.AddEntry(0));
  EXPECT_OK(logger.AddEntry(2));
  EXPECT_OK(logger.LogFloatFinalReward(1));
  out.setstate(std::ios::badbit);
  EXPECT_ERROR(logger.Flush(out), "could not be written");
  EXPECT_THAT(Flushed(logger, "wide"), testing::EndsWith("value: 5 } }"));
}

TEST(LoggerTest, AContextMayReturn) {
  Logger logger = MakeLogger(kFloat32, /*include_reward=*/false);
  for (const char* context : {"b", "a", "b"}) {
    logger.SwitchContext(context);
    LogStep(logger);
  }
  std::ostringstream out;
  EXPECT_ERROR(logger.Flush(out), "holds one context");
  EXPECT_OK(logger.Flush(out, LogFormat::kCsv));
  EXPECT_THAT(out.str(), testing::ContainsRegex("\nb,0,.*\nb,1,.*\na,0,"));
  EXPECT_THAT(out.str(), HasSubstr("f[0],f[1],wide,narrow\n"));
}

}  // namespace
}  // namespace toco_log::test
