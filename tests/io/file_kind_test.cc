#include "libtoco_log/src/io/file_kind.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "tests/support/files.h"
#include "tests/support/zip_builder.h"

namespace toco_log::test {
namespace {

TEST(FileKindTest, IsDecidedByContent) {
  using enum FileKind;
  using std::string_literals::operator""s;
  const std::vector<std::pair<std::string, FileKind>> files = {
      {"", kEmpty},
      {SampleModel(), kTflite},
      {MakeZip({{"a", "b"}}), kZip},
      {MakeZip({{"a", "b"}}, "\0\0"s), kZip},
      {"\x1f\x8b\x08\0\0\0\0\0"s, kCompressed},
      {"\x28\xb5\x2f\xfd\0\0\0\0"s, kCompressed},
      {"LITERTLM\1\0\0\0"s, kLiteRtLm},
      {"meta_info_def {", kMetaGraphText},
      {std::string(257, 'a') + "ustar\0"s, kTar},
      {"\x89HDF\r\n\x1a\n", kHdf5},
      {"\x08\x07\x12\x07pytorch", kOnnx},
      {"\x08\x01\x12\x80\x01\x0a", kSavedModel},
      {"\x12\x40\x0a\x20\x12\x10\x0a\x08", kSavedModel},
      {"\x12\x40\x0a\x20\x0a\x10\x0a\x01x", kGraphDef},
      {"\xf8\x07\x01\x0a\x10\x0a\x01x\x12\x03Sin", kGraphDef},
      {"# node {\nsaved_model_schema_version: 1", kSavedModelText},
      {"future: 1\nnode{name:", kGraphDefText},
      {"node is not a field here", kText},
      {"\x0a\x10\x0a\x01x\x12\x0bPlaceholder", kGraphDef},
      {"GGUF\3\0\0\0"s, kGguf},
      {"\x40\0\0\0\0\0\0\0{\"weight\":"s, kSafetensors},
      {"version https://git-lfs.github.com/spec/v1\n", kGitLfsPointer},
      {"/annex/objects/SHA256E-s1--00.tflite\n", kGitAnnexPointer},
      {"\n\n<!DOCTYPE html>\n<html>", kHtml},
      {AsPowerShellSaves("<HTML><body>"), kHtml},
      {"\xEF\xBB\xBF {\"a\": 1}", kJson},
      {"404: Not Found", kText},
      {"\x01\x02\x03\x04\x05\x06\x07\x08", kUnknown},
  };
  for (const auto& [content, kind] : files) {
    EXPECT_EQ(DescribeFileKind(IdentifyFile(content)), DescribeFileKind(kind));
  }
}

}  // namespace
}  // namespace toco_log::test
