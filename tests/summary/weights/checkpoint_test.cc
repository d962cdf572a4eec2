#include "libtoco_log/src/summary/weights/checkpoint.h"

#include <gmock/gmock.h>

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/tensor/checkpoint/index_table.h"
#include "proto/tensorflow_checkpoint.pb.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

// The checkpoint in tests/data, held in memory.
class CheckpointTest : public testing::Test {
 protected:
  static constexpr const char* kFirstShard = ".data-00000-of-00002";
  static constexpr const char* kSecondShard = ".data-00001-of-00002";

  CheckpointTest() {
    for (const std::string suffix : {".index", kFirstShard, kSecondShard})
      files_[suffix] = ReadFile(SourcePath("tests/data/checkpoint/c" + suffix));
  }

  std::string& file(const std::string& suffix) { return files_[suffix]; }
  IndexTable Index() { return ValueOf(ReadIndexTable(file(".index"))); }

  // Each variable's name and data, once all checksums are verified.
  absl::StatusOr<std::string> Read(const IndexTable* index = nullptr) {
    const CheckpointFiles files = {"c", [&](std::string_view suffix) {
                                     return Bytes(file(std::string(suffix)));
                                   }};
    TOCO_ASSIGN_OR_RETURN(
        const Checkpoint checkpoint,
        index ? ReadCheckpoint(files, *index) : ReadCheckpoint(files));
    std::string content;
    for (const CheckpointVariable& variable : checkpoint.variables) {
      TOCO_RETURN_IF_ERROR(variable.skip_reason);
      content += variable.name;
      for (const StoredTensor& slice : variable.slices)
        TOCO_RETURN_IF_ERROR(ReadStoredTensor(
            slice, [&](std::string_view piece) { content += piece; }));
    }
    return content;
  }

  template <typename Message>
  absl::Status ReadChanged(const std::string& key,
                           const std::function<void(Message&)>& change) {
    IndexTable index = Index();
    Message message;
    EXPECT_TRUE(message.ParseFromString(index.at(key)));
    change(message);
    index[key] = message.SerializeAsString();
    return Read(&index).status();
  }

 private:
  std::map<std::string, std::string> files_;
};

TEST_F(CheckpointTest, NoChangedByteAndNoCutIsMisread) {
  const std::string whole = ValueOf(Read());
  for (const std::string suffix : {".index", kFirstShard, kSecondShard}) {
    const std::string original = file(suffix);
    for (size_t place = 0; place < original.size(); ++place) {
      file(suffix) = original.substr(0, place);
      EXPECT_ERROR(Read(), "cut short");
      file(suffix) = original;
      file(suffix)[place] = static_cast<char>(~original[place]);
      // An index has padding, and a block that nothing reads.
      const absl::StatusOr<std::string> changed = Read();
      EXPECT_TRUE(!changed.ok() || (suffix == ".index" && *changed == whole))
          << suffix << " " << place;
    }
    file(suffix) = original;
  }
}

TEST_F(CheckpointTest, RefusesAnEntryThatDoesNotFit) {
  const auto change = [&](const std::function<void(tf::BundleEntry&)>& edit) {
    return ReadChanged("bias/.ATTRIBUTES/VARIABLE_VALUE", edit);
  };
  EXPECT_ERROR(change([](auto& entry) { entry.set_shard_id(2); }),
               "there is no shard 2");
  EXPECT_ERROR(change([](auto& entry) { entry.set_size(4); }),
               "do not fit its shape");
  EXPECT_ERROR(change([](auto& entry) { entry.set_offset(-1); }), "cut short");
  EXPECT_ERROR(change([](auto& entry) { entry.add_slices(); }),
               "it lists 1 slice, and 0");
  EXPECT_ERROR(change([](auto& entry) {
                 entry.mutable_shape()->add_dim()->set_size(-1);
               }),
               "its shape is not possible");
  EXPECT_ERROR(
      ReadChanged<tf::BundleEntry>(
          "kernel/.ATTRIBUTES/VARIABLE_VALUE",
          [](auto& entry) { entry.mutable_shape()->add_dim()->set_size(2); }),
      "its slices hold 200 values, but its shape needs 400");
  IndexTable index = Index();
  index["copy"] = index.at("bias/.ATTRIBUTES/VARIABLE_VALUE");
  EXPECT_ERROR(Read(&index), "overlaps another tensor");
  index = Index();
  index.erase("kernel/.ATTRIBUTES/VARIABLE_VALUE");
  EXPECT_ERROR(Read(&index), "a slice has no variable");
}

TEST_F(CheckpointTest, RefusesAHeaderThatItCannotHonour) {
  const auto change = [&](const std::function<void(tf::BundleHeader&)>& edit) {
    return ReadChanged("", edit);
  };
  EXPECT_ERROR(change([](auto& header) { header.set_endianness(1); }),
               "big-endian");
  EXPECT_ERROR(change([](auto& header) { header.set_num_shards(0); }),
               "no checkpoint header");
  EXPECT_ERROR(change([](auto& header) {
                 header.mutable_version()->set_min_consumer(2);
               }),
               "needs version 2");
}

}  // namespace
}  // namespace toco_log::test
