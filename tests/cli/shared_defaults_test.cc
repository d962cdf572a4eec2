// Everyday situations that must not end in a false pass.

#include <gmock/gmock.h>

#include <initializer_list>
#include <string>

#include "libtoco_log/src/base/strings.h"
#include "tests/support/cli_fixture.h"

namespace toco_log::test {
namespace {

class SharedDefaultsTest : public CliTest {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED(); }

  struct Case {
    const char* command;
    int status;
    // A regular expression for the output and the messages.
    const char* says;
  };

  // Runs the commands in a folder of shared/faults. $OUT is an empty folder.
  void Expect(const std::string& folder,
              std::initializer_list<Case> cases) const {
    for (const Case& one : cases) {
      const Result result =
          Run("OUT=$(mktemp -dp $PWD); cd " +
              Quoted(SharedPath("faults/" + folder)) + "; " + one.command);
      EXPECT_EQ(result.status, one.status) << one.command;
      EXPECT_THAT(result.out + result.err, testing::ContainsRegex(one.says))
          << one.command;
    }
  }
};

TEST_F(SharedDefaultsTest, Audits) {
  Expect("defaults",
         {{"toco-audit arena_4mb.tflite --max-arena 200KiB --no-strict", 1,
           "max-arena"},
          {"toco-audit array.rs --deny-unsafe", 1, "ReadFile"},
          {"toco-audit merge_conflict.cc age_price.tflite", 2, "array"},
          {"toco-audit firmware.img", 0, "firmware.img!offset_4096"},
          {"toco-audit array_in_ifdef.h", 0, "array_in_ifdef.h!t "}});
  Expect("review", {{"toco-audit two_models.litertlm --max-bytes 20KiB", 1,
                     "max-bytes"}});
}

TEST_F(SharedDefaultsTest, Diffs) {
  Expect(
      "defaults",
      {{"toco-log diff {age_price,price_age_deeper}.tflite --fail-on breaking",
        1, "cannot rule out"},
       {"toco-log diff {one_signature,two_signatures}.tflite --format json", 1,
        "\"breaking\": ?true"}});
  Expect("review", {{"toco-log diff {old,new}.litertlm", 1, "okenizer"}});
}

TEST_F(SharedDefaultsTest, Runs) {
  Expect(
      "defaults/runs",
      {{"toco-summary gate no_step --finite", 1, "nan"},
       {"toco-summary gate no_step --require 'max(loss) < 1'", 1, "failed"},
       {"toco-summary gate stale --require 'loss < 0.3'", 2, "started again"},
       {"toco-summary gate three* --require 'step(epoch_loss) >= 5'", 1,
        "epoch_loss +2 "},
       {"toco-summary gate keras_hparams --finite", 0, "2 passed"},
       {"toco-summary weights ../nan_checkpoint --logdir $OUT", 1, "NaN"}});
}

TEST_F(SharedDefaultsTest, TrainingTables) {
  Expect("defaults",
         {{"toco-train convert german.csv --to csv", 0, "15000.*1200"},
          {"toco-train check cut.csv", 1, "line 3"},
          {"toco-train convert total.csv --to csv | wc -l", 0, "^3\n"}});
}

TEST_F(SharedDefaultsTest, LogLines) {
  Expect(
      "log_lines",
      {{"toco-capture --fail-on error --format github <converter_failure.txt",
        1, "::error file=[^,]*job.py"},
       {"toco-capture --quiet-startup --fail-on error <harmless_errors.log", 0,
        "^"},
       {"toco-capture --level warning <triton_table.log", 0, "^$"}});
  const std::string forms =
      ReadFile(SharedPath("faults/log_lines/forms.jsonl"));
  for (const std::string_view line : Split(forms, '\n')) {
    const Json form = Json::parse(line);
    dir().Write("log", form["line"].get<std::string>());
    EXPECT_EQ(JsonOutput("toco-capture --format json <log")["severity"],
              form["severity"])
        << line;
  }
}

}  // namespace
}  // namespace toco_log::test
