#include "libtoco_log/model/graph_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>
#include <string>
#include <vector>

#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/src/model/graph_hash.h"
#include "tests/support/files.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;

// "Sin Cos", or the error.
std::string OpsOf(std::string_view content, const GraphOptions& graph = {}) {
  LoadOptions options;
  options.graph = graph;
  const absl::StatusOr<LoadedModel> loaded = LoadContent(content, options);
  if (!loaded.ok()) return ErrorOf(loaded);
  return fmt::format("{}", fmt::join(GetOpNames(loaded->model), " "));
}

GraphOptions With(std::vector<std::string> GraphOptions::*list,
                  std::vector<std::string> values) {
  GraphOptions options;
  options.*list = std::move(values);
  return options;
}

std::string CallingGraph() {
  return Nodes(R"(
      x Placeholder dtype=DT_FLOAT shape=[-1,4]
      check Assert x
      call PartitionedCall x ^check f=@outer Tout=DT_FLOAT
      save SaveV2 x
      group NoOp ^save)") +
         Library(Function("unused", "a", "n Neg a", "n:y:0") +
                 Function("inner", "a", "n Cos a", "n:y:0") +
                 Function("outer", "a", "one inner a\ntwo inner one:r0:0",
                          "two:r0:0"));
}

TEST(GraphReaderTest, TakesAllOfAGraphDefOrWhatItsOutputsReach) {
  for (const std::string& file : {CallingGraph(), Wire(CallingGraph()),
                                  AsPowerShellSaves(CallingGraph())}) {
    EXPECT_EQ(OpsOf(file),
              "Assert PartitionedCall SaveV2 PartitionedCall PartitionedCall "
              "Cos Neg");
    EXPECT_EQ(OpsOf(file, With(&GraphOptions::outputs, {"call:0"})),
              "Assert PartitionedCall PartitionedCall PartitionedCall Cos");
    EXPECT_EQ(OpsOf(file, With(&GraphOptions::outputs, {"group"})), "SaveV2");
    EXPECT_THAT(OpsOf(file, With(&GraphOptions::outputs, {"y"})),
                testing::HasSubstr("no node 'y'"));
  }
}

TEST(GraphReaderTest, TakesShapesAndTypesFromAttributes) {
  const Model model = ValueOf(LoadContent(Nodes(R"(
      x Placeholder dtype=DT_HALF shape=[-1,4]
      k Const value=2
      top TopKV2 x k T=DT_HALF
      less Less top:1 k T=DT_INT32 shapes=[7]
      mine MyOp less T=DT_FLOAT_REF
      more MyOp mine:2)")))
                          .model;
  EXPECT_THAT(
      GetOpSignatures(model),
      ElementsAre(
          "INPUT:[-1,4]::float16::[1]::int32::OUTPUT:None::float16::None::"
          "int32::NAME:TopKV2::VERSION:None",
          "INPUT:None::int32::[1]::int32::OUTPUT:[7]::bool::NAME:Less::"
          "VERSION:None",
          "INPUT:[7]::bool::OUTPUT:None::float::None::None::NAME:MyOp::"
          "VERSION:None",
          "INPUT:None::None::OUTPUT:None::None::NAME:MyOp::VERSION:None"));
  EXPECT_THAT(GetTensorTypes(model).inputs, ElementsAre("float16"));
  EXPECT_EQ(model.subgraphs[0].nodes[0].Find("sorted"), "true");  // A default.
}

TEST(GraphReaderTest, FindsTheOutputsOfAFunctionsNodesByName) {
  const Model model =
      ValueOf(LoadContent(Library(Function(
                  "f", "a", "top TopKV2 a a T=DT_FLOAT\nn Neg top:indices:0",
                  "n:y:0"))))
          .model;
  EXPECT_THAT(GetOpSignatures(model).back(),
              testing::StartsWith("INPUT:None::int32"));
}

TEST(GraphReaderTest, FollowsTheSignaturesOfASavedModel) {
  const std::string model = MetaGraph(
      "odd",
      Nodes(
          "x Placeholder\nparsed Sin x\ny Cos parsed\nz Tan x\nsave SaveV2 x"),
      SignatureDef("raw", "x:0", "z:0") +
          SignatureDef("serving_default", "parsed:0", "y:0"));
  for (const std::string& file : {model, Wire(model)}) {
    // What comes before a signature's input does not run.
    EXPECT_EQ(OpsOf(file), "Cos Tan");
    EXPECT_EQ(OpsOf(file, With(&GraphOptions::signatures, {"raw"})), "Tan");
    EXPECT_EQ(OpsOf(file, With(&GraphOptions::outputs, {"y"})), "Sin Cos");
    GraphOptions all;
    all.all_nodes = true;
    EXPECT_EQ(OpsOf(file, all), "Sin Cos Tan SaveV2");
    EXPECT_THAT(OpsOf(file, With(&GraphOptions::signatures, {"x"})),
                testing::EndsWith(
                    "no signature 'x'; the model has: raw, serving_default"));
  }
  EXPECT_EQ(ValueOf(LoadContent(model)).model.signatures[0].key,
            "serving_default");
}

TEST(GraphReaderTest, PicksAMetaGraphByItsTags) {
  const auto tagged = [](std::string_view tags, std::string_view op) {
    return MetaGraph(tags, Nodes(fmt::format("x Placeholder\ny {} x", op)),
                     SignatureDef("s", "x", "y"));
  };
  const std::string others = tagged("train", "Sin") + tagged("eval", "Cos");
  const std::string all =
      others + tagged("serve,gpu", "Tan") + tagged("serve", "Exp");
  EXPECT_EQ(OpsOf(all), "Exp");
  EXPECT_EQ(OpsOf(all, With(&GraphOptions::tags, {"gpu", "serve"})), "Tan");
  EXPECT_EQ(OpsOf(others + tagged("serve,gpu", "Tan")), "Tan");
  EXPECT_THAT(OpsOf(others),
              testing::EndsWith("option 'tags': 'train', 'eval'"));
  EXPECT_THAT(OpsOf(tagged("serve", "Sin"), With(&GraphOptions::tags, {"tpu"})),
              testing::HasSubstr("has the tags 'tpu'"));
}

TEST(GraphReaderTest, WarnsOfASavedModelWithNoSignature) {
  EXPECT_THAT(
      ValueOf(LoadContent(MetaGraph("serve", Nodes("x Placeholder"), "")))
          .model.warnings,
      ElementsAre(testing::HasSubstr("no signature")));
}

TEST(GraphReaderTest, AcceptsUnknownFields) {
  EXPECT_EQ(OpsOf("future { a: [1, 2] b <c: 'd'> }\n"
                  "node { name: 'a' op: 'Sin' future: -inf }"),
            "Sin");
  const std::string unknown = "\xf8\x07\x01\xfa\x07\x02hi";
  EXPECT_EQ(OpsOf(unknown + Wire(Nodes("a Sin")) + unknown), "Sin");
}

TEST(GraphReaderTest, SkipsTheWeightsOfTextButNothingElse) {
  const std::string text = fmt::format(
      R"(node {{ name: "#w'" op: "Const" # "
           attr {{ key: "value" value {{ tensor {{ tensor_content: "{}\"\\" }} }} }} }}
         node {{ name: "y" op: "Sin" input: "#w'" }})",
      std::string(200'000, 'x'));
  EXPECT_EQ(OpsOf(text), "Sin");
  EXPECT_LT(ValueOf(LoadContent(text)).data.size(), 100);
  EXPECT_GT(Wire(text).size(), 200'000);
}

TEST(GraphReaderTest, HashesTheSameGraphAlikeInAnyEncoding) {
  EXPECT_EQ(GraphHashHex(ValueOf(LoadContent(CallingGraph())).model),
            GraphHashHex(ValueOf(LoadContent(Wire(CallingGraph()))).model));
}

TEST(GraphDamageTest, NamesWhatIsMissingOrTwice) {
  using testing::HasSubstr;
  EXPECT_THAT(OpsOf(Nodes("a Sin b")),
              HasSubstr("node 'a': the graph is cut short or "
                        "damaged: it lacks the node 'b'"));
  EXPECT_THAT(OpsOf(Nodes("a Sin ^b")), HasSubstr("lacks the node 'b'"));
  EXPECT_THAT(OpsOf(Nodes("a If then_branch=@f")),
              HasSubstr("lacks the function 'f'"));
  EXPECT_THAT(OpsOf(Nodes("a Sin\na Cos")),
              HasSubstr("two nodes are named 'a'"));
  EXPECT_THAT(OpsOf("node { name: 'a' }"), HasSubstr("has no op"));
  EXPECT_THAT(OpsOf("node {\n name: 'a' op:"), HasSubstr("line 2, column"));
  EXPECT_THAT(OpsOf("versions { producer: 1 }"), HasSubstr("has no node"));
  EXPECT_THAT(OpsOf("saved_model_schema_version: 1"),
              HasSubstr("no meta graph"));
  EXPECT_THAT(
      OpsOf(MetaGraph("serve", Nodes("x Sin"), SignatureDef("s", "x", "y"))),
      HasSubstr("signature 's'"));
  EXPECT_THAT(OpsOf(Nodes("a Split num_split=4000000000")), HasSubstr("limit"));
}

TEST(GraphDamageTest, CyclesGiveAFiniteResult) {
  const LoadedModel loaded =
      ValueOf(LoadContent(Nodes("x Placeholder\na Add x b\nb Erf a\nc f b") +
                          Library(Function("f", "a", "n g a", "n:r0:0") +
                                  Function("g", "a", "n f a", "n:r0:0"))));
  EXPECT_EQ(ValueOf(MakeConversionLog(loaded)).model_size(), 5);
}

TEST(GraphDamageTest, DepthUsesNoStack) {
  constexpr int kDepth = 20'000;
  std::string nodes = "n0 Placeholder\n";
  std::string functions = Function("f0", "a", "n Erf a T=DT_FLOAT", "n:y:0");
  for (int depth = 1; depth <= kDepth; ++depth) {
    nodes += fmt::format("n{} Neg n{}\n", depth, depth - 1);
    functions += Function(fmt::format("f{}", depth), "a",
                          fmt::format("n f{} a", depth - 1), "n:r0:0");
  }
  nodes += fmt::format("y f{0} n{0}", kDepth);
  const Model model =
      ValueOf(LoadContent(MetaGraph("serve", Nodes(nodes) + Library(functions),
                                    SignatureDef("s", "n0", "y"))))
          .model;
  EXPECT_THAT(CountOps(model).select, ElementsAre(testing::Pair("Erf", 1)));

  std::string nested = "node { ";
  for (int depth = 0; depth < kDepth; ++depth) nested += "unknown { ";
  EXPECT_THAT(OpsOf(nested), testing::HasSubstr("too deep"));
}

TEST(GraphDamageTest, RefusesASavedModelCutAtAnyLength) {
  const std::string text =
      MetaGraph("serve", CallingGraph(), SignatureDef("s", "x", "call"));
  const std::string wire = Wire(text);
  for (size_t size = 0; size < wire.size(); ++size) {
    EXPECT_FALSE(LoadContent(wire.substr(0, size)).ok()) << size;
  }
  for (size_t size = 0; size + 1 < text.size(); size += 3) {
    EXPECT_FALSE(LoadContent(text.substr(0, size)).ok()) << size;
  }
}

TEST(GraphDamageTest, FlippedBytesGiveAnErrorOrAModelThatCanBeUsed) {
  const std::string wire =
      ReadFile(SourcePath("tests/data/loop/saved_model.pb"));
  std::mt19937 random = SeededRandom();
  int read = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const absl::StatusOr<Model> model = ReadGraph(
        Bytes(WithFlippedBytes(wire, random)), ModelFormat::kSavedModel);
    if (!model.ok()) continue;
    ++read;
    const OpCounts counts = CountOps(*model);
    EXPECT_EQ(GetOpSignatures(*model).empty(), counts.built_in.empty() &&
                                                   counts.select.empty() &&
                                                   counts.custom.empty());
  }
  EXPECT_THAT(read, testing::AllOf(testing::Gt(100), testing::Lt(1000)));
}

}  // namespace
}  // namespace toco_log::test
