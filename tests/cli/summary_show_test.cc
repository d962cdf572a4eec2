#include <gmock/gmock.h>

#include <string>

#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/summary/event_reader.h"
#include "tests/cli/events_fixture.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/files.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class SummaryShowTest : public EventsTest {
 protected:
  // The given columns of the CSV, without its heading, a blank after each row.
  std::string Columns(const std::string& flags, const char* columns) const {
    return Output("toco-summary show --format csv " + flags +
                  " | tail -n +2 | cut -d, -f" + columns + " | tr '\\n' ' '");
  }
};

TEST_F(SummaryShowTest, ARestartSupersedesOnlyTheTagsThatItWrites) {
  WriteRun("a", Scalars("x", {"0", "1", "2", "3"}) + Scalars("y", {"7"}, 3));
  WriteRun("a", Scalars("x", {"11", "12"}, 1) + Scalars("x", {"22"}, 2), 1);
  EXPECT_EQ(Columns("logs --scalars", "1,3,5"), "0,0,x 1,11,x 2,22,x 3,7,y ");
  EXPECT_EQ(Columns("logs --tag x --all-points", "3"), "0 1 2 3 11 12 22 ");
  const Json overview = JsonOutput("toco-summary show logs --format json");
  EXPECT_EQ(overview["values_per_tag"]["x"], 7);
  EXPECT_EQ(overview["tags"][0], Json::parse(R"({"run":"a","tag":"x",
      "kind":"scalar","values":3,"first_step":0,"last_step":2,"superseded":4})"));
  EXPECT_EQ(ReadSeries(dir().Path("logs"), "x").value().points.size(), 3);
}

TEST_F(SummaryShowTest, ReadsTheSharedRuns) {
  SKIP_WITHOUT_SHARED();
  Output("ln -s " + Quoted(SharedPath("faults/events")) + " logs");
  EXPECT_EQ(Columns("logs/resumed --tag loss", "1,3"),
            "0,0 1,1 2,2 3,3 4,4 5,105 6,106 7,107 ");
  EXPECT_THAT(
      Output("toco-summary show logs/mixed"),
      HasSubstr("Hyperparameters\nRun  Name  Value\n.    lr    0.01\n"));
}

TEST_F(SummaryShowTest, SelectsTagsByNameAndGlob) {
  WriteRun("a", Scalars("val/loss", {"1"}) + Scalars("val/top/1", {"2"}) +
                    Scalars("f[0]", {"3"}) + Scalars("f0", {"4"}) +
                    Value("w", 0, "histo {}") + Value("img", 0, "image: ''"));
  WriteRun("b", Scalars("val/loss", {"5"}));
  EXPECT_EQ(Columns("logs --tag f0 --tag 'val/*' --tag val/loss", "3-"),
            "4,a,f0 1,a,val/loss 5,b,val/loss 2,a,val/top/1 ");
  EXPECT_EQ(Columns("logs --tag 'f[0]'", "3-"), "3,a ");
  EXPECT_EQ(Columns("logs --tag '*top*'", "3-"), "2,a,val/top/1 ");
  EXPECT_EQ(Columns("logs --scalars --run b", "3-"), "5,b,val/loss ");
  EXPECT_EQ(Columns("logs/b/ logs/a --scalars --tag '*s'", "4"),
            "logs/b logs/a ");
  EXPECT_EQ(JsonOutput("toco-summary show logs/b --scalars --format json"),
            Json::parse(R"({"series":[{"tag":"val/loss","kind":"scalar",
      "points":[{"run":".","step":0,"wall_time":1,"value":5}],"superseded":0}],
      "problems":[]})"));
  EXPECT_THAT(Run("toco-summary show logs --tag '*'").err,
              HasSubstr("left out 1 tag with nothing to print, such as 'img'"));
  EXPECT_THAT(Refusal("toco-summary show logs --tag f0 --tag 'test/*'"),
              HasSubstr("matches 'test/*'"));
  EXPECT_THAT(Refusal("toco-summary show logs --tag f0 --tag w --format csv"),
              HasSubstr("CSV holds one kind"));
  EXPECT_THAT(Refusal("toco-summary show logs --tag img"),
              HasSubstr("of the kind image"));
}

TEST_F(SummaryShowTest, CsvSpellsEveryNanAlikeAndKeepsNamesText) {
  WriteRun("a", Scalars("=x,y", {"nan", "-nan", "-inf"}));
  EXPECT_EQ(Output("toco-summary show logs --scalars --format csv"),
            "step,wall_time,value,run,tag\n0,1,nan,a,\"'=x,y\"\n"
            "1,1,nan,a,\"'=x,y\"\n2,1,-inf,a,\"'=x,y\"\n");
}

TEST_F(SummaryShowTest, OverlaysRunsOnTheSameAxes) {
  WriteRun("a", Scalars("x", {"0", "10"}));
  WriteRun("b", Scalars("x", {"0", "nan", "5"}));
  const std::string plot = Output("toco-summary show logs --tag x | tr -s ' '");
  EXPECT_THAT(plot, testing::StartsWith("x: 2 runs\n 10 │ ●\n"));
  EXPECT_THAT(plot, HasSubstr(" 5 │ ○\n"));
  EXPECT_THAT(plot,
              testing::EndsWith(
                  " 0 │*\nstep 0 2\n● a 2 scalars last 10\n"
                  "○ b 3 scalars last 5 not finite: 1\n* several runs\n"));
  for (int run = 0; run < 60; ++run)
    WriteRun(std::to_string(run), Scalars("x", {"1"}));
  EXPECT_EQ(Output("toco-summary show logs --tag x | grep '^x:'"),
            "x: 60 runs\nx: 2 runs\n");
}

TEST_F(SummaryShowTest, PrintsTextWithoutControllingTheTerminal) {
  WriteRun("a",
           Value("note", 1, R"(metadata { plugin_data { plugin_name: "text" } }
                    tensor { dtype: DT_STRING string_val: "one\n\033[2J" })") +
               Value("note", 2, R"(tensor { dtype: DT_STRING
                    tensor_shape { dim { size: 2 } dim { size: 2 } }
                    string_val: ["a", "b", "c", "d"] })"));
  EXPECT_EQ(
      Output("toco-summary show logs/a --tag note"),
      "note, step 1:\n  one\n  \\x1b[2J\nnote, step 2:\n  a    b\n  c    d\n");
  EXPECT_EQ(JsonOutput("toco-summary show logs --format json")["texts"],
            Json::parse(
                R"([{"run":"a","tag":"note","step":2,"text":"a\tb\nc\td"}])"));
}

TEST_F(SummaryShowTest, FollowsLinksButNotInCircles) {
  WriteRun("a", Scalars("x", {"1"}));
  Output(
      "mkdir far; cp logs/a/* far; cd logs; ln -s ../far b; ln -s a latest; "
      "ln -s .. a/up; ln -s ../logs ../far/back; ln -s self self");
  EXPECT_EQ(Columns("logs --tag x", "4"), "a b latest ");
  EXPECT_EQ(Output("toco-summary check logs | wc -l"), "3\n");
  // Each level would double the number of names.
  Output(
      "for i in {1..30}; do mkdir d$i; ln -s ../d$((i + 1)) d$i/l; "
      "ln -s ../d$((i + 1)) d$i/r; done; mkdir d31; cp far/tf* d31");
  EXPECT_EQ(Columns("d1 --tag x", "3"), "1 1 ");
  const Result broken = Run("ln -s gone logs/c; toco-summary show logs");
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err, HasSubstr("logs/c: a broken link"));
}

TEST_F(SummaryShowTest, ReadsACompressedFileOnlyIfItIsNamed) {
  WriteRun("a", Scalars("x", {"1"}));
  Output("gzip -k logs/a/*");
  EXPECT_EQ(Columns("logs/a/*.gz --tag x", "3"), "1 ");
  const Result result = Run("toco-summary show logs");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("TensorBoard reads no compressed file"));
}

}  // namespace
}  // namespace toco_log::test
