#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/training/host/command_traits.h"
#include "libtoco_log/src/training/host/compiler_program.h"
#include "libtoco_log/src/training/host/response_files.h"
#include "libtoco_log/training/compile_job.h"
#include "tests/support/files.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Work = CommandTraits::Work;

CompileJob JobOf(std::string_view line, const std::string& folder = "") {
  return {SplitResponseFile(line), folder};
}

CommandTraits SummaryOf(std::string_view arguments) {
  return CommandTraits::Of(JobOf("clang " + std::string(arguments)));
}

std::string Redirected(CompileJob job) {
  job.RedirectTo("/t/x.o");
  return Join(job.command, " ");
}

TEST(CompilerCommandTest, AResponseFileIsSplitAsClangDoes) {
  EXPECT_THAT(SplitResponseFile("a\\ b 'c \\' d'\r\n\"e\"f\t\\\\ 'open end"),
              ElementsAre("a b", "c ' d", "ef", "\\", "open end"));
  EXPECT_THAT(SplitResponseFile(AsPowerShellSaves("-c\n\"a b.cc\"\n")),
              ElementsAre("-c", "a b.cc"));
}

TEST(CompilerCommandTest, OutputsAreFoundInNestedResponseFiles) {
  const TempDir dir;
  dir.Write("outer", "-O2 @inner -MD");
  dir.Write("inner", "-MF 'a b.d' -o \"a b.o\"");
  const CompileJob job = JobOf("clang @outer -c a.cc @rpath/x", dir.Path());
  EXPECT_EQ(job.ObjectPath(), "a b.o");
  EXPECT_EQ(Redirected(job), "clang -O2 -c a.cc @rpath/x -o /t/x.o");
}

TEST(CompilerCommandTest, ALoopOrAPipeIsNotExpanded) {
  const TempDir dir;
  dir.Write("loop", "@loop @loop");
  ASSERT_EQ(mkfifo(dir.Path("pipe").c_str(), 0600), 0);
  EXPECT_THAT(ExpandResponseFiles({"@loop"}, dir.Path()).status().ToString(),
              HasSubstr("include itself"));
  EXPECT_THAT(ExpandResponseFiles({"@pipe"}, dir.Path()).status().ToString(),
              HasSubstr("not a regular file"));
}

TEST(CompilerCommandTest, OnlyTheOutputOptionNamesTheObject) {
  for (const char* line :
       {"clang -o a.o -mllvm -outliner-benefit-threshold=2", "clang -oa.o",
        "clang --output=a.o", "clang -o b.o --output a.o",
        "clang -o a.o -Xlinker -o -Xlinker b", "clang -o a.o -I -odd",
        "clang -o a.o -object-file-name=b.o", "clang -o a.o -- -ob.cc"})
    EXPECT_EQ(JobOf(line).ObjectPath(), "a.o") << line;
  EXPECT_EQ(JobOf("clang -c a.cc -mllvm -only").ObjectPath(), "");
}

TEST(CompilerCommandTest, RedirectingKeepsValuesAndDropsSideFiles) {
  for (const std::string kept :
       {"-mllvm -outliner-benefit-threshold=2", "-Wp,-D_FORTIFY_SOURCE=2",
        "-Xclang -include -Xclang -odd.h", "-D -MD", "-gsplit-dwarf"}) {
    EXPECT_EQ(Redirected(JobOf("clang -o a.o " + kept)),
              "clang " + kept + " -o /t/x.o");
  }
  for (const std::string dropped :
       {"-MMD -MP -MT a -MFa.d", "-Wp,-MD,a.d", "-MJ a.json", "-save-temps=cwd",
        "-Xclang -dependency-file -Xclang a.d -Xclang -MT -Xclang a",
        "-Xclang=-stats-file=a", "--serialize-diagnostics a.dia",
        "-ftime-trace=a -ftime-trace-granularity=1", "-dumpdir a"}) {
    EXPECT_EQ(Redirected(JobOf("clang " + dropped + " -c -- a.cc")),
              "clang -c -o /t/x.o -- a.cc");
  }
  EXPECT_EQ(Redirected(JobOf("clang -fmodules-cache-path=cache")),
            "clang -fmodules-cache-path=/t/x.o-fmodules-cache-path -o /t/x.o");
}

TEST(CompilerCommandTest, TheKindOfWorkFollowsInputsAndOptions) {
  for (const auto& [arguments, work] :
       std::vector<std::pair<const char*, Work>>{
           {"-v -MD -c a.cc", Work::kCode},
           {"a.s b.c lib.a", Work::kCode},
           {"-x c++ a.txt", Work::kCode},
           {"-x c++ -x none a.o", Work::kOther},
           {"a.o -o b.c -include c.cc", Work::kOther},
           {"-E a.cc", Work::kOther},
           {"a.cc -MM", Work::kOther},
           {"-print-file-name=a a.cc", Work::kOther},
           {"-c a.S", Work::kAssembly},
           {"-xassembler-with-cpp -c a.c", Work::kAssembly},
           {"-c a.hpp", Work::kHeader},
           {"-Xclang -emit-pch -c a.cxx", Work::kHeader}})
    EXPECT_EQ(SummaryOf(arguments).work, work) << arguments;
}

TEST(CompilerCommandTest, TheLastLevelAndTheLastLtoFlagCount) {
  EXPECT_TRUE(SummaryOf("-O0 -O").optimizes);
  EXPECT_FALSE(SummaryOf("-Oz -O0").optimizes);
  EXPECT_FALSE(SummaryOf("-ObjC -Wl,-O1 -Xlinker -O2").optimizes);
  EXPECT_TRUE(SummaryOf("-fno-lto -flto=thin").uses_lto);
  EXPECT_FALSE(SummaryOf("-flto -fno-lto -flto-jobs=2").uses_lto);
}

TEST(CompilerCommandTest, OutputsHaveClangsDefaultNames) {
  EXPECT_THAT(SummaryOf("-c x/a.cc b.c").outputs, ElementsAre("a.o", "b.o"));
  EXPECT_THAT(SummaryOf("-S -emit-llvm a.cc").outputs, ElementsAre("a.ll"));
  EXPECT_THAT(SummaryOf("a.cc b.c").outputs, ElementsAre("a.out"));
}

TEST(CompilerCommandTest, LaunchersAreLeftOut) {
  for (const std::string front :
       {"ccache", "/usr/bin/sccache", "ccache debug=true distcc",
        "/bin/toco-train launch --policy p -- ccache"}) {
    EXPECT_THAT(
        WithoutLaunchers(JobOf(front + " ./my-cc -c ccache").command, ""),
        ElementsAre("./my-cc", "-c", "ccache"));
  }
  EXPECT_THAT(WithoutLaunchers(JobOf("env A=/b/ccache icecc ./cc").command, ""),
              ElementsAre("env", "A=/b/ccache", "./cc"));
  EXPECT_EQ(CompilerIndex(JobOf("env CC=clang nice clang-22 -c").command), 3);
  EXPECT_EQ(CompilerIndex(JobOf("c++ clang.cc").command), 0);
}

TEST(CompilerCommandTest, GccIsKnownThroughLinks) {
  const TempDir dir;
  for (const auto& [link, target, is_gcc] :
       {std::tuple("a", "x86_64-linux-gnu-g++-12", true),
        std::tuple("gcc", "clang++-22", false)}) {
    dir.Write(target, "");
    ASSERT_EQ(chmod(dir.Path(target).c_str(), 0700), 0);
    std::filesystem::create_symlink(target, dir.Path(link));
    EXPECT_EQ(FamilyOf({dir.Path(link)}, ""),
              is_gcc ? CompilerFamily::kGcc : CompilerFamily::kClang);
  }
}

}  // namespace
}  // namespace toco_log::test
