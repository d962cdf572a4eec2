#include "libtoco_log/model/tflite_reader.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "libtoco_log/model/load_model.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"
#include "tests/support/zip_builder.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;

TEST(TfliteReaderTest, ReadsWhatTheConverterWrote) {
  const Model model = ValueOf(ReadTflite(Bytes(SampleModel())));
  EXPECT_EQ(CountOperators(model), 6);
  EXPECT_EQ(model.converter_version, "2.19.1");
  EXPECT_EQ(model.stored_min_runtime, "1.6.0");
  ASSERT_EQ(model.signatures.size(), 1);
  EXPECT_EQ(model.signatures[0].key, "classify");
  const Signature::Port& input = model.signatures[0].inputs.at(0);
  EXPECT_EQ(input.name, "image");
  EXPECT_EQ(model.subgraphs[0].tensors[input.tensor].shape,
            Shape({-1, 8, 8, 3}));
}

TEST(TfliteReaderTest, OpsAndTypesTellPerChannelScalesAndFindABadCall) {
  TfliteBuilder builder = TfliteBuilder::Small();
  Quantize(builder.tensor(0), {0.5F});
  Quantize(builder.tensor(1), {0.1F, 0.2F, 0.3F, 0.4F});
  const auto read = [&] {
    return ReadTflite(Bytes(builder.Build()), TfliteDetail::kOpsAndTypes);
  };
  const Subgraph main = ValueOf(read()).subgraphs.front();
  EXPECT_EQ(main.tensors[0].name, "");
  EXPECT_THAT(main.tensors[0].quantization->scales, ElementsAre(0.5F));
  EXPECT_THAT(main.tensors[1].quantization->scales, ElementsAre(0.1F, 0.2F));

  tflite::WhileOptionsT loop;
  loop.body_subgraph_index = 7;
  builder.AddOp(builder.AddCode(kWhile), {0}, {0}).builtin_options.Set(loop);
  EXPECT_ERROR(read(), "subgraph index 7 is out of range");
}

TEST(TfliteReaderTest, TakesTheLargerOfTheTwoOpcodeFields) {
  TfliteBuilder builder = TfliteBuilder::Small();
  auto& codes = builder.model().operator_codes;
  codes[builder.AddCode(kConv2d)]->builtin_code = 0;  // As before 2.4.
  codes[builder.AddCode(kConv2d)]->deprecated_builtin_code = 0;
  builder.AddCode(kGelu, 2);
  builder.AddCode(9000);
  const Model model = builder.Read();
  EXPECT_EQ(model.op_types[1].name, "CONV_2D");
  EXPECT_EQ(model.op_types[2].name, "CONV_2D");
  EXPECT_EQ(model.op_types[3].name, "GELU");
  EXPECT_EQ(model.op_types[3].version, 2);
  EXPECT_EQ(model.op_types[4].name, "BUILTIN_9000");
}

TEST(TfliteReaderTest, TellsSelectOpsFromCustomOnes) {
  TfliteBuilder builder;
  for (const char* name : {"FlexErf", "Flex", "My\xFFOp"}) {
    builder.AddCustomCode(name);
  }
  const auto is = [](const char* name, OpKind kind) {
    return AllOf(testing::Field(&OpType::name, name),
                 testing::Field(&OpType::kind, kind));
  };
  EXPECT_THAT(
      builder.Read().op_types,
      ElementsAre(is("Erf", OpKind::kSelect), is("Flex", OpKind::kCustom),
                  is("My\\xffOp", OpKind::kCustom)));
}

TEST(TfliteReaderTest, TellsScalarsFromUnknownRanks) {
  TfliteBuilder builder;
  builder.tensor(builder.AddTensor("dynamic", {1, 4})).shape_signature = {-1,
                                                                          4};
  builder.tensor(builder.AddTensor("scalar", {})).has_rank = true;
  builder.AddTensor("constant", {}, kInt32, builder.AddBuffer("1234"));
  builder.AddTensor("unranked", {});
  const std::vector<Tensor> tensors = builder.Read().subgraphs[0].tensors;
  EXPECT_EQ(tensors[0].shape, Shape({-1, 4}));
  EXPECT_EQ(tensors[1].shape, Shape());
  EXPECT_EQ(tensors[2].shape, Shape());
  EXPECT_EQ(tensors[3].shape, std::nullopt);
}

TEST(TfliteReaderTest, TakesAnEmptyShapeForAScalarUnlessHasRankIsInUse) {
  const auto shape_read = [](bool other_has_rank) {
    flatbuffers::FlatBufferBuilder out;
    const auto empty = out.CreateVector(std::vector<int32_t>());
    const std::vector tensors = {
        tflite::CreateTensor(out, empty),
        tflite::CreateTensor(out, empty, 0, 0, 0, 0, false, 0, 0,
                             other_has_rank)};
    const std::vector subgraphs = {tflite::CreateSubGraphDirect(out, &tensors)};
    const std::string file = FinishModel(
        out, tflite::CreateModelDirect(out, 3, nullptr, &subgraphs));
    return ValueOf(ReadTflite(Bytes(file))).subgraphs[0].tensors[0].shape;
  };
  EXPECT_EQ(shape_read(false), Shape());
  EXPECT_EQ(shape_read(true), std::nullopt);
}

TEST(TfliteReaderTest, FollowsCallsAndSignaturesIntoOtherSubgraphs) {
  TfliteBuilder builder = TfliteBuilder::Small();
  tflite::WhileOptionsT loop;
  loop.cond_subgraph_index = 2;
  loop.body_subgraph_index = 1;
  builder.AddOp(builder.AddCode(kWhile), {0, -1}, {2})
      .builtin_options.Set(loop);
  Append(builder.model().subgraphs);
  Append(builder.model().subgraphs);
  builder.AddTensor("only", {1});
  builder.AddSignature("last", 0, 0);
  const Model model = builder.Read();
  const Operator& op = model.subgraphs[0].operators[1];
  EXPECT_THAT(op.inputs, ElementsAre(0, kOmittedTensor));
  EXPECT_THAT(op.called_subgraphs, ElementsAre(2, 1));
  EXPECT_EQ(model.signatures.at(0).subgraph, 2);
}

TEST(TfliteReaderTest, TakesTheFirstMinRuntimeThatIsNotEmpty) {
  using std::string_view_literals::operator""sv;
  TfliteBuilder builder;
  builder.AddMetadata("min_runtime_version", "\0\0\0\0"sv);
  builder.AddMetadata("min_runtime_version", "2.14.0\0junk"sv);
  builder.AddMetadata("min_runtime_version", "9.9.9");
  EXPECT_EQ(builder.Read().stored_min_runtime, "2.14.0");
}

TEST(TfliteReaderTest, OnlyWarnsOfDamageThatARuntimeIgnores) {
  TfliteBuilder builder;
  builder.AddMetadata("CONVERSION_METADATA", "not a FlatBuffer");
  EXPECT_THAT(
      builder.Read().warnings,
      ElementsAre(testing::HasSubstr("CONVERSION_METADATA is damaged")));
}

TEST(TfliteReaderTest, ReadsAModelWithAZipBehindIt) {
  const std::string file = MakeZip({{"labels.txt", "cat"}}, SampleModel());
  const Model model = ValueOf(ReadTflite(Bytes(file)));
  EXPECT_EQ(CountOperators(model), 6);
  EXPECT_EQ(model.file_bytes, file.size());
}

TEST(TfliteReaderTest, FindsWeightsInAnotherFile) {
  TfliteBuilder builder = TfliteBuilder::Small();
  Append(builder.model().external_buffer_groups).name = "weights.bin";
  tflite::ExternalBufferT& data = Append(builder.model().external_buffers);
  data.id = 77;
  data.length = 16;
  builder.tensor(0).external_buffer = 77;
  const Model model = builder.Read();
  const Buffer& buffer =
      model.buffers.at(*model.subgraphs[0].tensors[0].buffer);
  EXPECT_EQ(buffer.external_file, "weights.bin");
  EXPECT_EQ(buffer.size, 16);
}

TEST(TfliteReaderTest, ReadsAFileAboveFourGigabytes) {
  constexpr uint64_t kOffset = uint64_t{5} << 30;
  TfliteBuilder builder = TfliteBuilder::Small();
  builder.AddMetadata("min_runtime_version", "");
  builder.model().buffers.back()->offset = kOffset;
  builder.model().buffers.back()->size = 6;
  const TempDir dir;
  const std::string path = dir.Write("sparse", builder.Build());
  std::filesystem::resize_file(path, kOffset);
  std::ofstream(path, std::ios::app) << "2.17.0";
  const Model model = ValueOf(LoadModel(path)).model;
  EXPECT_EQ(model.stored_min_runtime, "2.17.0");
  EXPECT_EQ(model.file_bytes, kOffset + 6);

  std::filesystem::resize_file(path, kOffset + 5);
  EXPECT_ERROR(LoadModel(path), "6 bytes of data start at byte 5368709120");
}

TEST(TfliteReaderTest, ReadsMoreTablesThanTheVerifiersDefaultCap) {
  flatbuffers::FlatBufferBuilder out;
  // Sharing one table keeps the test quick, and the text makes room for it.
  const std::vector buffers(1'000'001, tflite::CreateBuffer(out));
  const std::string text(1'000'000, ' ');
  const std::vector subgraphs = {tflite::CreateSubGraph(out)};
  const std::string file =
      FinishModel(out, tflite::CreateModelDirect(out, 3, nullptr, &subgraphs,
                                                 text.c_str(), &buffers));
  EXPECT_EQ(ValueOf(ReadTflite(Bytes(file))).buffers.size(), 1'000'001);
}

}  // namespace
}  // namespace toco_log::test
