#include <gmock/gmock.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "libtoco_log/conversion/model_summary.h"
#include "libtoco_log/conversion/op_signature.h"
#include "libtoco_log/model/tflite_reader.h"
#include "libtoco_log/src/model/graph_hash.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"
#include "tests/support/zip_builder.h"

namespace toco_log::test {
namespace {

std::string ErrorAfter(const std::function<void(TfliteBuilder&)>& damage) {
  TfliteBuilder builder = TfliteBuilder::Small();
  damage(builder);
  return ErrorOf(ReadTflite(Bytes(builder.Build())));
}

// Expects an error that holds `part` once `damage` is done to the model `m`.
#define EXPECT_DAMAGE(damage, part)                         \
  EXPECT_THAT(ErrorAfter([](TfliteBuilder& m) { damage; }), \
              testing::HasSubstr(part))

TEST(TfliteDamageTest, NamesThePlaceAndTheCause) {
  EXPECT_EQ(ErrorAfter([](TfliteBuilder& /*unharmed*/) {}), "OK");
  EXPECT_EQ(ErrorAfter([](TfliteBuilder& m) { m.op(0).inputs[1] = 3; }),
            "subgraph 0: operator 0: the model is damaged: tensor index 3 is "
            "out of range (3 in all)");
  EXPECT_DAMAGE(m.model().subgraphs.clear(), "the model has no subgraph");
}

TEST(TfliteDamageTest, ChecksEveryTensorIndex) {
  EXPECT_DAMAGE(m.op(0).inputs[0] = -2, "tensor index -2");
  EXPECT_DAMAGE(m.op(0).outputs[0] = 3, "tensor index 3");
  EXPECT_DAMAGE(m.op(0).intermediates = {4}, "tensor index 4");
  EXPECT_DAMAGE(m.subgraph().inputs = {-1}, "tensor index -1");
  EXPECT_DAMAGE(m.subgraph().outputs = {5}, "tensor index 5");
  EXPECT_DAMAGE(m.AddSignature("s", 6, 0), "input 0: the model is damaged");
  EXPECT_DAMAGE(m.AddSignature("s", 0, ~0U), "tensor index 4294967295");
}

TEST(TfliteDamageTest, ChecksTheTensorsOfQuantization) {
  const auto error_with = [](int32_t scales, int32_t zero_points) {
    return ErrorAfter([&](TfliteBuilder& m) {
      tflite::BlockwiseQuantizationT blocks;
      blocks.scales = scales;
      blocks.zero_points = zero_points;
      auto& scaling = m.tensor(1).quantization;
      scaling = std::make_unique<tflite::QuantizationParametersT>();
      scaling->details.Set(blocks);
    });
  };
  EXPECT_EQ(error_with(2, -1), "OK");
  EXPECT_THAT(error_with(3, -1), testing::HasSubstr("scale tensor index 3"));
  EXPECT_THAT(error_with(2, 3),
              testing::HasSubstr("zero point tensor index 3"));
}

TEST(TfliteDamageTest, ChecksEveryBufferIndex) {
  EXPECT_DAMAGE(m.tensor(0).buffer = 2, "buffer index 2");
  EXPECT_DAMAGE(m.model().metadata_buffer = {-1}, "buffer index -1");
  EXPECT_DAMAGE(Append(m.model().metadata).buffer = 9, "buffer index 9");
  EXPECT_DAMAGE(m.tensor(0).external_buffer = 4,
                "no external buffer has the id");
  EXPECT_DAMAGE(Append(m.model().external_buffers), "group index 0");
  EXPECT_DAMAGE(m.model().buffers[1]->offset = ~uint64_t{0}, "data start at");
  EXPECT_DAMAGE(m.op(0).large_custom_options_offset = 9999, "at byte 9999");
}

TEST(TfliteDamageTest, ChecksEveryOpAndSubgraphIndex) {
  EXPECT_DAMAGE(m.op(0).opcode_index = 1, "operator code index 1");
  EXPECT_DAMAGE(m.AddCode(-5), "an op's number is negative");
  EXPECT_DAMAGE(m.AddOp(m.AddCustomCode(""), {}, {}), "custom op has no name");
  EXPECT_DAMAGE(m.AddSignature("s", 0, 0).subgraph_index = 1,
                "subgraph index 1");
  EXPECT_THAT(ErrorAfter([](TfliteBuilder& m) {
                tflite::IfOptionsT choice;
                choice.else_subgraph_index = 2;
                m.op(0).builtin_options.Set(choice);
              }),
              testing::HasSubstr("subgraph index 2"));
  EXPECT_THAT(ErrorAfter([](TfliteBuilder& m) {
                tflite::StableHLOCompositeOptionsT call;
                call.decomposition_subgraph_index = 3;
                m.op(0).builtin_options_2.Set(call);
              }),
              testing::HasSubstr("subgraph index 3"));
}

TEST(TfliteDamageTest, RefusesAModelCutAtAnyLength) {
  const std::string sample = SampleModel();
  for (const std::string& whole :
       {sample, TfliteBuilder::Small().Build(),
        ReadFile(SourcePath("tests/data/toco/model.tflite")),
        MakeZip({{"labels.txt", "cat"}}, sample)}) {
    EXPECT_OK(ReadTflite(Bytes(whole)));
    for (size_t size = 0; size < whole.size(); ++size) {
      // Without all of its zip, this is the sample again.
      if (whole.substr(0, size) == sample) continue;
      EXPECT_ERROR(ReadTflite(Bytes(whole.substr(0, size))), "cut short")
          << size << " of " << whole.size() << " bytes";
    }
  }
}

// A download that reserved its space first, and was then cut off.
TEST(TfliteDamageTest, RefusesAModelWhoseTailIsZeros) {
  const std::string whole = SampleModel();
  for (size_t size = 8; size + 32 < whole.size(); ++size) {
    std::string file = whole.substr(0, size);
    file.resize(whole.size());
    EXPECT_FALSE(ReadTflite(Bytes(file)).ok()) << size;
  }
}

TEST(TfliteDamageTest, FlippedBytesGiveOneLineOrAModelThatCanBeUsed) {
  constexpr int kTrials = 5000;
  const std::string whole = SampleModel();
  std::mt19937 random = SeededRandom();
  int refused = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::string file = WithFlippedBytes(whole, random);
    const absl::StatusOr<Model> model = ReadTflite(Bytes(file));
    if (!model.ok()) {
      ++refused;
      EXPECT_THAT(ErrorOf(model), testing::MatchesRegex("[^\n]+"));
      continue;
    }
    EXPECT_EQ(GetOpSignatures(*model).size(),
              SummarizeModel(*model).model_size());
    EXPECT_EQ(GraphHashHex(*model).size(), 64);
  }
  // Flips in weights and names cannot be told.
  EXPECT_GT(refused, kTrials / 4);
  EXPECT_LT(refused, kTrials);
}

TEST(TfliteDamageTest, RefusesASmallFileThatWouldMakeAHugeLog) {
  EXPECT_THAT(ErrorAfter([](TfliteBuilder& m) {
                m.tensor(0).shape.assign(20'000, 1);
                m.op(0).inputs.assign(20'000, 0);
              }),
              testing::HasSubstr("pass the limit of"));
}

TEST(TfliteDamageTest, RefusesTablesThatAreSharedWithoutEnd) {
  flatbuffers::FlatBufferBuilder out;
  const std::vector tensors(50'000, tflite::CreateTensor(out));
  const std::vector subgraphs(50'000,
                              tflite::CreateSubGraphDirect(out, &tensors));
  const std::string file =
      FinishModel(out, tflite::CreateModelDirect(out, 3, nullptr, &subgraphs));
  EXPECT_ERROR(ReadTflite(Bytes(file)), "damaged");
}

}  // namespace
}  // namespace toco_log::test
