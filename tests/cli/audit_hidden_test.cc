// Models that lie inside other files, and files that may hide one.

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/cli/audit_fixture.h"
#include "tests/support/container_builders.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class AuditHiddenTest : public AuditTest {
 protected:
  AuditHiddenTest() { Output("mkdir c; cp s/deep/small.tflite c/z.tflite"); }

  // The paths in the store `c` at which the sample is found.
  std::vector<std::string> Samples() const {
    std::vector<std::string> paths = Findings("toco-audit c --deny-op Erf");
    for (std::string& path : paths) path.resize(path.find(' '));
    return paths;
  }

  // Expects an error row for the file `name`, which is then removed.
  void ExpectErrorRow(const std::string& name, const char* cause) const {
    EXPECT_THAT(Rows("toco-audit c"),
                ElementsAre(AllOf(StartsWith("c/" + name), HasSubstr(cause)),
                            "c/z.tflite"));
    EXPECT_EQ(Run("toco-audit c").status, 2) << name;
    EXPECT_EQ(Run("toco-audit c --exclude c/" + name).status, 0) << name;
    Output("rm c/" + name);
  }
};

TEST_F(AuditHiddenTest, ReadsEachCompressionAndEachOfItsStreams) {
  for (const std::string tool : {"xz", "zstd", "bzip2"}) {
    Output("rm -f c/[a-y]*; pack() { " + tool + R"( -c; }; m=sample.tflite
      pack <$m >c/a; tar cf - $m | pack >c/b
      { head -c 99 $m | pack; tail -c +100 $m | pack; } >c/c)");
    EXPECT_THAT(Samples(), ElementsAre("c/a", "c/b!sample.tflite", "c/c"))
        << tool;
    Output("rm c/[bc]; truncate -s -9 c/a");
    ExpectErrorRow("a", "cut short");
  }
}

TEST_F(AuditHiddenTest, FindsArraysInRustPythonAndEveryKindOfCppSource) {
  const std::string list = CElements(SampleModel(), "{:#04x}, ");
  const std::string escapes = CElements(SampleModel(), "\\x{:02x}");
  dir().Write("c/a.rs", "fn f<'a>(x: &'a u8) {}\npub static M: [u8; N] = [" +
                            CElements(SampleModel(), "{}u8,") + "];");
  dir().Write("c/b.rs", "const M: &[u8] = b\"" + escapes + "\";");
  dir().Write("c/c.py", "# It's a model.\nm = bytes([" + list + "])");
  dir().Write("c/d.py", "m = b'" + escapes + "'");
  for (const std::string name : {"e.ino", "f.cu", "g.mm", "h.inl", "i.CPP"})
    dir().Write("c/" + name, "unsigned char m[] = {" + list + "};");
  EXPECT_THAT(Samples(), ElementsAre("c/a.rs!M", "c/b.rs!M", "c/c.py!m",
                                     "c/d.py!m", "c/e.ino!m", "c/f.cu!m",
                                     "c/g.mm!m", "c/h.inl!m", "c/i.CPP!m"));
}

TEST_F(AuditHiddenTest, FindsJoinedStringsHexStringsAndTemplates) {
  const std::string escapes = CElements(SampleModel(), "\\x{:02x}");
  const std::string hex = CElements(SampleModel(), "{:02x}");
  dir().Write("c/a.py", "m = (b'" + escapes.substr(0, 400) + "' +\n  b'" +
                            escapes.substr(400) + "')");
  dir().Write("c/b.py", "m = bytes.fromhex(\n  '" + hex.substr(0, 80) +
                            "'\n  '" + hex.substr(80) + "'\n)");
  dir().Write("c/c.h.in", "char m[] = \"" + escapes + "\";");
  EXPECT_THAT(Samples(), ElementsAre("c/a.py!m", "c/b.py!m", "c/c.h.in!m"));
}

TEST_F(AuditHiddenTest, FindsAModelBehindTheOneThatStartsAnImage) {
  dir().Write("c/a.bin", small() + SampleModel());
  dir().Write("c/b.bin", SampleModel() + std::string(4096, '\xff'));
  EXPECT_THAT(Rows("toco-audit c/a.bin"), testing::SizeIs(2));
  EXPECT_THAT(Rows("toco-audit c/b.bin"), ElementsAre("c/b.bin"));
}

TEST_F(AuditHiddenTest, FindsModelsInFirmwareAndPrograms) {
  const std::string erased(4096, '\xff');
  dir().Write("c/a.bin", erased + SampleModel() + erased + small() + erased);
  // The identifier alone is in every program that links the runtime.
  dir().Write("c/b.bin", erased + "....TFL3 is the identifier" + erased);
  Output(R"(objcopy -I binary -O ihex c/a.bin c/c.hex
            objcopy -I binary -O srec c/a.bin c/d.srec
            objcopy -I binary -O elf64-little sample.tflite c/e.o)");
  EXPECT_THAT(Samples(),
              ElementsAre("c/a.bin!offset_4096", StartsWith("c/c.hex!"),
                          StartsWith("c/d.srec!"), StartsWith("c/e.o!")));
  EXPECT_THAT(Rows("toco-audit c/a.bin c/b.bin"), testing::SizeIs(2));
  EXPECT_EQ(Output("toco-log c/a.bin --member offset_4096"),
            Output("toco-log sample.tflite"));
}

TEST_F(AuditHiddenTest, WhatMayHideAModelGetsAnErrorRow) {
  dir().Write("c/a.7z", std::string("7z\xbc\xaf\x27\x1c\0\4", 8) + small());
  ExpectErrorRow("a.7z", "7z");
  dir().Write("c/a.cc", "char m[] = {" +
                            CElements(small().substr(0, 40), "{},") +
                            "\n<<<<<<< HEAD\n1, 2};");
  ExpectErrorRow("a.cc", "array");
  for (const std::string name : {"a.tflite", "a.onnx", "a.pb"}) {
    dir().Write("c/" + name, "");
    ExpectErrorRow(name, "empty");
  }
  Output("ln -s ../unmounted c/models");
  ExpectErrorRow("models", "link");
}

TEST_F(AuditHiddenTest, HarmlessFilesGetNoRow) {
  Output(R"(mkdir c/.git; cp sample.tflite c/.git/object; touch c/__init__.py
            ln -s ../none c/notes.txt; echo text | xz >c/notes.xz)");
  EXPECT_THAT(Rows("toco-audit c --deny-unsafe"), ElementsAre("c/z.tflite"));
  EXPECT_EQ(Run("toco-audit c --deny-unsafe").status, 0);
}

TEST_F(AuditHiddenTest, AnUnreadFormatIsUnsafeAndAnErrorWhenItIsNamed) {
  dir().Write("c/a.pkl", "\x80\x04\x95 cos\nsystem\n.");
  dir().Write("c/b.pte", std::string("\x1c\0\0\0ET12eh00", 12) + small());
  EXPECT_EQ(Run("toco-audit c").status, 0);
  EXPECT_THAT(
      Findings("toco-audit c --deny-unsafe"),
      ElementsAre("c/a.pkl no-unread-models:", "c/b.pte no-unread-models:"));
  EXPECT_THAT(Rows("toco-audit c/b.pte c/z.tflite"),
              ElementsAre(HasSubstr("ExecuTorch"), "c/z.tflite"));
  EXPECT_EQ(Run("toco-audit c/b.pte c/z.tflite").status, 2);
}

TEST_F(AuditHiddenTest, ABundleIsMeasuredAsItShips) {
  const std::string tokens(50'000, 't');
  dir().Write("c/a.litertlm", MakeLiteRtLm({{tokens, "", 4}, {small(), "m"}}));
  dir().Write("c/b.task", MakeZip({{"m", small()}, {"vocabulary", tokens}}));
  dir().Write("c/c.apk", MakeZip({{"m", small()}, {"classes.dex", tokens}}));
  EXPECT_THAT(
      Findings("toco-audit c --max-bytes 20KiB"),
      ElementsAre("c/a.litertlm!m max-bytes:", "c/b.task!m max-bytes:"));
  EXPECT_THAT(Findings("toco-audit c --max-bytes 200KiB"), IsEmpty());
}

}  // namespace
}  // namespace toco_log::test
