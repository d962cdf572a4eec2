// What an audit finds in a store, and what it says of the rest.

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "tests/cli/audit_fixture.h"
#include "tests/support/container_builders.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string GraphThatReads() { return Nodes("x Placeholder\ny ReadFile x"); }

TEST_F(AuditTest, FindsAModelInEveryContainer) {
  dir().Write("m", SampleModel());
  Output(
      "mkdir c; cp m é.bin; ln m twin; tar cf c/a.tar m é.bin twin; tar czf "
      "c/b.tar.gz m; gzip <m >c/c.tflite.gz; "
      "tar cf c/d --format=v7 m; mv c/d c/d.tar; tar czf c/e.tgz -C s b.task; "
      "long=$(printf 'x%.0s' {1..200}); cp m $long; tar cf - --format=pax "
      "$long | gzip | gzip >c/f");
  dir().Write("c/g.apk", MakeZip({{"assets/m.tflite", SampleModel()},
                                  {"classes.dex", "dex"}}));
  dir().Write("c/h.aar", MakeZip({{"assets/m", SampleModel(), true}}));
  dir().Write("c/i.litertlm",
              MakeLiteRtLm({{"tokens", "", 4}, {SampleModel(), "decode"}}));
  const std::string source =
      "const char g_m[] = {" + CElements(SampleModel(), "{:#x},") + "};";
  dir().Write("c/j.cc", source);
  dir().Write("c/k.zip", MakeZip({{"src/m.h", source, true}}));
  const std::string erf = " no-select-ops:Erf";
  EXPECT_THAT(Findings("toco-audit c --no-select-ops"),
              ElementsAre("c/a.tar!m" + erf, "c/a.tar!twin" + erf,
                          "c/a.tar!é.bin" + erf, "c/b.tar.gz!m" + erf,
                          "c/c.tflite.gz" + erf, "c/d.tar!m" + erf,
                          "c/e.tgz!b.task!m.tflite" + erf,
                          "c/f!" + std::string(200, 'x') + erf,
                          "c/g.apk!assets/m.tflite" + erf,
                          "c/h.aar!assets/m" + erf, "c/i.litertlm!decode" + erf,
                          "c/j.cc!g_m" + erf, "c/k.zip!src/m.h!g_m" + erf));
  const std::string log = Output("toco-log m");
  for (const std::string name : {"b.tar.gz", "c.tflite.gz", "g.apk", "h.aar",
                                 "i.litertlm", "j.cc", "k.zip"}) {
    EXPECT_EQ(Output("toco-log c/" + name), log) << name;
    EXPECT_EQ(Output("cat c/" + name + " | toco-log -"), log) << name;
  }
}

TEST_F(AuditTest, FindsGraphsInArchivesAndBehindComments) {
  const std::string saved =
      MetaGraph("serve", GraphThatReads(), SignatureDef("s", "x:0", "y:0"));
  std::string comment;
  for (int line = 0; line < 2000; ++line) comment += "# A licence.\n";
  Output("mkdir g");
  dir().Write("g/a.zip", MakeZip({{"m/saved_model.pb", Wire(saved), true},
                                  {"m/variables/variables.index", "x"}}));
  dir().Write("g/b.zip", MakeZip({{"frozen", Wire(GraphThatReads())}}));
  dir().Write("g/c.txt", comment + GraphThatReads());
  Output("gzip <g/c.txt >g/d.pbtxt.gz");
  const std::string read = " deny-unsafe:ReadFile";
  EXPECT_THAT(
      Findings("toco-audit g --deny-unsafe"),
      ElementsAre("g/a.zip!m/saved_model.pb" + read, "g/b.zip!frozen" + read,
                  "g/c.txt" + read, "g/d.pbtxt.gz" + read));
  for (const std::string name : {"a.zip", "b.zip", "c.txt", "d.pbtxt.gz"})
    EXPECT_THAT(Output("toco-log g/" + name), HasSubstr("ReadFile")) << name;
}

TEST_F(AuditTest, SourceThatQuotesAGraphIsNoModel) {
  dir().Write("s/deep/test.cc", "/* A test. */\nconst char* graph = R\"(\n" +
                                    GraphThatReads() + ")\";");
  dir().Write("s/deep/test.py", "# A test.\nimport unittest\nGRAPH = '''\n" +
                                    GraphThatReads() + "'''");
  dir().Write("s/deep/cut.txt", "# A graph.\n" + GraphThatReads() + "node {");
  EXPECT_THAT(Rows("toco-audit s/deep"),
              ElementsAre(HasSubstr("cut.txt: line "), "s/deep/small.tflite"));
}

TEST_F(AuditTest, FindsModelsBesideAndBelowASavedModel) {
  Output(
      "mkdir -p s/loop/{assets,variables}; cd s/loop; cp ../a.bin .; cp a.bin "
      "assets; cp a.bin variables; cp -r ../loop ../../1; mv ../../1 .");
  EXPECT_THAT(
      Rows("toco-audit s/loop --exclude '1/*.bin' --exclude '1/*/*.bin'"),
      ElementsAre("s/loop", "s/loop/1", "s/loop/a.bin", "s/loop/assets/a.bin",
                  "s/loop/variables/a.bin"));
}

TEST_F(AuditTest, JudgesEveryMetaGraphInOneRow) {
  const std::string signature = SignatureDef("s", "x:0", "y:0");
  Output("mkdir two");
  dir().Write(
      "two/saved_model.pb",
      Wire(MetaGraph("serve", Nodes("x Placeholder\ny Relu x T=DT_FLOAT"),
                     signature) +
           MetaGraph("train", Nodes("x Placeholder\ny Erf x T=DT_FLOAT"),
                     signature)));
  EXPECT_THAT(Rows("toco-audit two"), ElementsAre("two"));
  EXPECT_THAT(Findings("toco-audit two --no-select-ops --deny-op Relu"),
              ElementsAre("two deny-op:Relu", "two no-select-ops:Erf"));
  EXPECT_THAT(Output("toco-log two"), Not(HasSubstr("Erf")));
}

TEST_F(AuditTest, WhatMayHideAModelGetsAnError) {
  Output(
      "mkdir bad; tar cf whole.tar s/a.bin s/graph; gzip -k whole.tar; cd bad; "
      "head -c 1000 ../whole.tar >a.tar; "
      "head -c -9 ../whole.tar.gz >b.tar.gz; gzip <../s/a.bin | head -c 1500 "
      ">c.gz; "
      "echo '<html>Sign in</html>' >d.zip; ln -s absent e.pb; ln -s absent "
      "f.litertlm; ln -s absent notes.txt");
  for (const std::string name : {"g.pb", "h.tar.gz", "i.bin", "picture.png"})
    dir().Write("bad/" + name, "version https://git-lfs.github.com/spec/v1\n");
  const auto lfs = HasSubstr("git lfs pull");
  EXPECT_THAT(
      Rows("toco-audit bad"),
      ElementsAre(HasSubstr("a.tar: the archive is cut short"),
                  HasSubstr("b.tar.gz: the compressed data are cut short"),
                  HasSubstr("c.gz: the compressed data are cut short"),
                  HasSubstr("d.zip: named as an archive"),
                  HasSubstr("e.pb: a dangling link"),
                  HasSubstr("f.litertlm: a dangling link"), lfs, lfs, lfs));
}

TEST_F(AuditTest, AGraphThatWasSpoiledOnItsWayGetsAnError) {
  dir().Write("graph", Wire(GraphThatReads()));
  Output(
      "mkdir bad; sed 's/$/\\r/' graph >bad/a.pb; echo '<html>Not found' "
      ">bad/b.pb; printf '\\r\\nSome notes' >bad/c.pb");
  EXPECT_THAT(Rows("toco-audit bad"),
              ElementsAre(HasSubstr("a.pb: a binary graph that was damaged by "
                                    "a conversion of line ends"),
                          HasSubstr("b.pb: an HTML page")));
}

TEST_F(AuditTest, AStandInForAnUnreadFormatCountsAsThatFormat) {
  Output("mkdir u; ln -s absent u/a.onnx");
  dir().Write("u/b.pkl", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_THAT(
      Findings("toco-audit u --no-unread-models"),
      ElementsAre("u/a.onnx no-unread-models:", "u/b.pkl no-unread-models:"));
}

TEST_F(AuditTest, AModelNamedAsASavedModelsPartIsFound) {
  dir().Write("s/loop/fingerprint.pb", "\x08\x01");
  EXPECT_EQ(Run("toco-audit s/loop").err, "");
  dir().Write("s/loop/fingerprint.pb", Wire(GraphThatReads()));
  EXPECT_THAT(Findings("toco-audit s/loop --deny-unsafe"),
              ElementsAre("s/loop/fingerprint.pb deny-unsafe:ReadFile"));
}

TEST_F(AuditTest, ALambdaLayerCountsForEveryRuleThatNamesIt) {
  dir().Write("s/loop/keras_metadata.pb",
              "\x0a\x19\x2a\x17"
              R"({"class_name":"Lambda"})");
  EXPECT_THAT(Findings("toco-audit s --deny-op Lambda"),
              ElementsAre("s/loop deny-op:Lambda"));
  EXPECT_THAT(Findings("toco-audit s --deny-unsafe --uses Lambda"),
              ElementsAre("s/loop deny-unsafe:Lambda"));
}

TEST_F(AuditTest, CountsAndNamesWhatItSkipped) {
  dir().Write("s/k.keras",
              MakeZip({{"config.json", "{}"},
                       {"model.weights.h5", "\x89HDF\r\n\x1a\n"}}));
  dir().Write("s/old.h5", "\x89HDF\r\n\x1a\n");
  dir().Write("s/net.onnx", "\x08\x07\x12\x07pytorch");
  dir().Write("s/z.zip", MakeZip({{"w.pt", MakeZip({{"w/data.pkl", "."}})}}));
  Output("echo text >s/notes; touch s/empty");
  const Result result = Run("toco-audit s --list-skipped");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err,
            "toco-audit: 6 files skipped: 2 with no model, 4 in a format that "
            "is not read (1 .h5; 1 .keras; 1 .onnx; 1 .pt).\n");
  EXPECT_THAT(result.out,
              AllOf(testing::ContainsRegex("s/notes +no model"),
                    testing::ContainsRegex("s/z.zip!w.pt +not read: .pt")));
  EXPECT_THAT(Run("toco-audit s --list-skipped --format jsonl").err,
              HasSubstr("skipped s/net.onnx: not read: .onnx\n"));
  EXPECT_THAT(Run("toco-audit s").out, Not(HasSubstr("s/notes")));

  const std::string unread = " no-unread-models:";
  EXPECT_THAT(Findings("toco-audit s --no-unread-models"),
              ElementsAre("s/k.keras" + unread, "s/net.onnx" + unread,
                          "s/old.h5" + unread, "s/z.zip!w.pt" + unread));
  EXPECT_EQ(Run("toco-audit s --no-unread-models --uses Relu").status, 1);
  EXPECT_THAT(Rows("toco-audit s/net.onnx"),
              ElementsAre(HasSubstr("an ONNX model")));
  EXPECT_THAT(Refusal("toco-log s/k.keras"), HasSubstr("model.export("));
  EXPECT_THAT(Run("toco-audit select-ops s/a.bin s/net.onnx").err,
              HasSubstr("s/net.onnx: an ONNX model"));
}

TEST_F(AuditTest, ALongNameStillGetsItsLog) {
  const std::string name(250, 'n');
  dir().Write("long.zip", MakeZip({{name + "1" + name, small()},
                                   {name + "2" + name, small()}}));
  EXPECT_EQ(Output("cp s/a.bin " + name +
                   "12345; toco-audit n* long.zip --logs-dir logs >/dev/null; "
                   "find logs -type f | wc -l"),
            "3\n");
}

TEST_F(AuditTest, EverySharedFaultGivesItsResult) {
  SKIP_WITHOUT_SHARED();
  Output("cp -r " + Quoted(SharedPath("faults/audit")) + " f; chmod -R u+w f");
  const std::string read = " deny-unsafe:ReadFile";
  const std::vector<std::string> findings =
      Findings("toco-audit f --deny-unsafe --no-select-ops");
  for (const auto& [path, finding] :
       std::vector<std::pair<std::string, std::string>>{
           {"beside_saved_model/model.tflite", read},
           {"two_meta_graphs", "no-select-ops:Erf"},
           {"read_file_saved_model.zip", read},
           {"long_comment.pbtxt", read},
           {"write_file.ckpt.meta", read},
           {"write_file.ckpt.meta", "deny-unsafe:WriteFile"},
           {"dump_tensor.pb", "deny-unsafe:DumpTensor"},
           {"select_op.litertlm", "no-select-ops:Erf"},
           {"read_file.tflite", read}}) {
    EXPECT_THAT(findings,
                testing::Contains(AllOf(testing::StartsWith("f/" + path),
                                        testing::EndsWith(finding))));
  }
  EXPECT_THAT(Rows("toco-audit f/lfs_pointer.pb"),
              ElementsAre(HasSubstr("Git LFS")));

  const std::string late =
      "toco-audit " +
      Quoted(SharedPath("faults/load/dynamic_update_slice_v2.tflite"));
  EXPECT_EQ(Run(late + " --max-runtime 2.17").status, 1);
  EXPECT_THAT(Findings(late + " --max-runtime 2.18"), IsEmpty());
  const std::string bundle =
      Quoted(SharedPath("containers/conv_fc_mnist.litertlm"));
  EXPECT_THAT(Output("toco-log " + bundle), HasSubstr("CONV_2D"));
}

}  // namespace
}  // namespace toco_log::test
