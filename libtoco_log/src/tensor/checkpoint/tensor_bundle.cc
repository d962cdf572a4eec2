#include "libtoco_log/src/tensor/checkpoint/tensor_bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/tensor/shape.h"
#include "proto/tensorflow_checkpoint.pb.h"

namespace toco_log {
namespace {

absl::StatusOr<Bytes> OpenCheckpointFile(const CheckpointFiles& files,
                                         const std::string& suffix) {
  TOCO_ASSIGN_OR_RETURN(Bytes file, files.open(suffix));
  const FileKind kind = IdentifyFile(file.view().substr(0, kFileHeadBytes));
  if (kind != FileKind::kGitLfsPointer && kind != FileKind::kGitAnnexPointer)
    return file;
  return InvalidError("{}{}: {}{}", files.prefix, suffix,
                      DescribeFileKind(kind), RemedyForFileKind(kind));
}

// What the keys of a variable's slices start with: a zero, and its own key in
// TensorFlow's order-preserving code. The slice's extents follow.
std::string SliceKeyPrefix(std::string_view key) {
  std::string prefix(1, '\0');
  for (const char byte : key) {
    prefix += byte;
    if (byte == '\0' || byte == '\xff') prefix += static_cast<char>(~byte);
  }
  return prefix.append({'\0', '\1'});
}

class BundleReader {
 public:
  BundleReader(const CheckpointFiles& files, const IndexTable& index)
      : files_(files), index_(index) {}

  absl::StatusOr<std::vector<CheckpointVariable>> ReadVariables() {
    TOCO_RETURN_IF_ERROR(OpenShards());
    std::vector<CheckpointVariable> variables;
    size_t unclaimed_slices = 0;
    for (const auto& [key, value] : index_) {
      if (key.starts_with('\0')) ++unclaimed_slices;
      if (key.empty() || key.starts_with('\0')) continue;
      TOCO_ASSIGN_OR_RETURN(const Entry entry, ParseEntry(key, value));
      TOCO_ASSIGN_OR_RETURN(variables.emplace_back(), ReadVariable(key, entry));
      unclaimed_slices -= entry.stored.slices_size();
    }
    if (unclaimed_slices > 0) return IndexError("a slice has no variable");
    return variables;
  }

 private:
  struct Shard {
    std::string path;
    Bytes bytes;
    uint64_t claimed_bytes = 0;
  };

  struct Entry {
    tf::BundleEntry stored;
    ElementType type = ElementType::kUnknown;
    uint64_t count = 0;
  };

  template <typename... Args>
  absl::Status IndexError(fmt::format_string<Args...> format,
                          Args&&... args) const {
    return WithContext(files_.prefix + ".index",
                       DamageError(format, std::forward<Args>(args)...));
  }

  absl::Status OpenShards() {
    tf::BundleHeader header;
    if (!index_.contains("") || !header.ParseFromString(index_.at("")) ||
        header.num_shards() < 1)
      return IndexError("it has no checkpoint header");
    if (header.version().min_consumer() > 1)
      return IndexError("it needs version {} of the format; we read version 1",
                        header.version().min_consumer());
    if (header.endianness() != 0)
      return IndexError(
          "it is big-endian; save it again on a little-endian machine");
    for (int shard = 0; shard < header.num_shards(); ++shard) {
      const std::string suffix =
          fmt::format(".data-{:05}-of-{:05}", shard, header.num_shards());
      const absl::StatusOr<Bytes> bytes = OpenCheckpointFile(files_, suffix);
      if (absl::IsNotFound(bytes.status()))
        return DamageError("{}{}: this shard of the checkpoint is missing",
                           files_.prefix, suffix);
      TOCO_RETURN_IF_ERROR(bytes.status());
      shards_.push_back({files_.prefix + suffix, *bytes});
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Entry> ParseEntry(const std::string& key,
                                   const std::string& value) const {
    Entry entry;
    if (!entry.stored.ParseFromString(value))
      return IndexError("{}: its entry is damaged", key);
    Shape shape;
    for (const auto& dimension : entry.stored.shape().dim())
      shape.push_back(dimension.size());
    const std::optional<uint64_t> count = ElementCount(shape);
    if (!count) return IndexError("{}: its shape is not possible", key);
    entry.type = ElementTypeFromTensorFlow(entry.stored.dtype());
    entry.count = *count;
    return entry;
  }

  absl::StatusOr<StoredTensor> Locate(const std::string& key,
                                      const Entry& entry) {
    const auto size = static_cast<uint64_t>(entry.stored.size());
    const uint64_t width = (ElementBits(entry.type) + 7) / 8;
    if (width > 0 && (size % width != 0 || size / width != entry.count))
      return IndexError("{}: its {} bytes do not fit its shape", key, size);
    const int number = entry.stored.shard_id();
    if (number < 0 || number >= std::ssize(shards_))
      return IndexError("{}: there is no shard {}", key, number);
    Shard& shard = shards_[number];
    const std::optional<Bytes> data =
        shard.bytes.Slice(entry.stored.offset(), size);
    if (!data) {
      return DamageError(
          "{}: it is cut short: it has {}, and {} takes {} from offset {}",
          shard.path, Plural(shard.bytes.size(), "byte"), key,
          FormatCount(size), FormatCount(entry.stored.offset()));
    }
    // Without this check, a small file could ask for hours of counting.
    shard.claimed_bytes += size;
    if (shard.claimed_bytes > shard.bytes.size())
      return IndexError("{}: it overlaps another tensor", key);
    return StoredTensor{entry.type, entry.count, *data, entry.stored.crc32c(),
                        shard.path + ": " + key};
  }

  absl::StatusOr<CheckpointVariable> ReadVariable(const std::string& key,
                                                  const Entry& whole) {
    CheckpointVariable variable = {key, key, whole.type, {}, {}};
    if (whole.stored.slices().empty()) {
      TOCO_ASSIGN_OR_RETURN(variable.slices.emplace_back(), Locate(key, whole));
      return variable;
    }
    // A histogram has no order, so the slices' positions do not matter.
    const std::string prefix = SliceKeyPrefix(key);
    uint64_t count = 0;
    for (auto row = index_.lower_bound(prefix);
         row != index_.end() && row->first.starts_with(prefix); ++row) {
      TOCO_ASSIGN_OR_RETURN(const Entry slice, ParseEntry(key, row->second));
      if (slice.type != whole.type)
        return IndexError("{}: a slice has another type", key);
      TOCO_ASSIGN_OR_RETURN(variable.slices.emplace_back(), Locate(key, slice));
      count += slice.count;
    }
    if (std::ssize(variable.slices) != whole.stored.slices_size())
      return IndexError("{}: it lists {}, and {} are stored", key,
                        Plural(whole.stored.slices_size(), "slice"),
                        variable.slices.size());
    if (count != whole.count) {
      variable.skip_reason =
          InvalidError("its slices hold {}, but its shape needs {}",
                       Plural(count, "value"), FormatCount(whole.count));
    }
    return variable;
  }

  const CheckpointFiles& files_;
  const IndexTable& index_;
  std::vector<Shard> shards_;
};

}  // namespace

absl::StatusOr<IndexTable> ReadBundleIndex(const CheckpointFiles& files) {
  TOCO_ASSIGN_OR_RETURN(const Bytes file, OpenCheckpointFile(files, ".index"));
  return WithContext(files.prefix + ".index", ReadIndexTable(file.view()));
}

absl::StatusOr<std::vector<CheckpointVariable>> ListVariables(
    const CheckpointFiles& files, const IndexTable& index) {
  return BundleReader(files, index).ReadVariables();
}

}  // namespace toco_log
