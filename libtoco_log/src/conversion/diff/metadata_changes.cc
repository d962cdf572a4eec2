#include "libtoco_log/src/conversion/diff/metadata_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/model_metadata.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// One value means the same as that value for each channel.
std::string JoinChannels(const std::vector<float>& values) {
  const bool are_equal =
      std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
  return JoinFormatted(
      std::span(values).first(are_equal ? std::min<size_t>(values.size(), 1)
                                        : values.size()),
      " ");
}

std::string DescribeNormalization(const PortMetadata& port) {
  if (port.mean.empty() && port.std.empty()) return "";
  return fmt::format("mean {}, std {}", JoinChannels(port.mean),
                     JoinChannels(port.std));
}

// The first label in which two different lists differ, for each side.
Both<std::string> FirstDifference(Both<std::string_view> texts) {
  constexpr size_t kMaxShownBytes = 60;
  for (size_t index = 0;; ++index) {
    Both<std::string_view> labels;
    Both<bool> has_ended;
    for (const size_t side : {0, 1}) {
      has_ended[side] = texts[side].empty();
      std::tie(labels[side], texts[side]) = SplitOnce(texts[side], '\n');
    }
    if (labels[0] == labels[1] && !has_ended[0] && !has_ended[1]) continue;
    Both<std::string> described;
    for (const size_t side : {0, 1}) {
      if (!has_ended[side])
        described[side] = fmt::format(
            ", with '{}' at {}", KeepEnd(labels[side], kMaxShownBytes), index);
    }
    return described;
  }
}

class MetadataComparison {
 public:
  MetadataComparison(const Both<const LoadedModel*>& models,
                     ChangeList& changes)
      : metadata_{ReadModelMetadata(*models[0]), ReadModelMetadata(*models[1])},
        changes_(changes) {
    for (const size_t side : {0, 1}) {
      for (const std::string& fault : metadata_[side].not_read)
        changes.Skip(
            models[side]->name + ": " + fault,
            BreakingIf(models[0]->file.view() != models[1]->file.view()));
    }
  }

  void Compare(const std::vector<PortPair>& ports) {
    const auto& [before, after] = metadata_;
    const int changes_before = changes_.size();
    changes_.Add("metadata", "name", {before.name, after.name});
    changes_.Add("metadata", "version", {before.version, after.version});
    for (const PortPair& port : ports) {
      if (port.is_on_both_sides()) ComparePort(port);
    }
    if (before.stored.empty() != after.stored.empty()) {
      // MediaPipe's tasks and the Task Library refuse a model without it.
      changes_.Add("metadata", "",
                   {before.stored.empty() ? "" : "present",
                    after.stored.empty() ? "" : "present"},
                   BreakingIf(after.stored.empty()));
    } else if (before.stored != after.stored) {
      if (changes_.size() == changes_before)
        changes_.AddHashes("metadata", "other fields",
                           {Sha256Hex(Bytes(std::string(before.stored))),
                            Sha256Hex(Bytes(std::string(after.stored)))});
      changes_.Skip(
          "other fields of the TFLite metadata, such as descriptions, "
          "statistics and score thresholds: they are not read");
    }
    ComparePackedFiles();
  }

 private:
  void ComparePort(const PortPair& port) {
    const PortMetadata none;
    Both<const PortMetadata*> sides;
    for (const size_t side : {0, 1}) {
      const PortMetadata* found = metadata_[side].Find(
          port.sides[side]->subgraph, port.direction, port.sides[side]->index);
      // What was not read is not known to be absent.
      if (found == nullptr && !metadata_[side].not_read.empty()) return;
      sides[side] = found != nullptr ? found : &none;
    }
    const auto& [before, after] = sides;
    AddUnlessNew(
        "normalization", port,
        {DescribeNormalization(*before), DescribeNormalization(*after)});
    AddUnlessNew("content", port, {before->content, after->content});
    CompareLabels(port, sides);
  }

  void CompareLabels(const PortPair& port,
                     const Both<const PortMetadata*>& sides) {
    Both<std::string> described;
    Both<std::string_view> texts;
    for (const size_t side : {0, 1}) {
      if (sides[side]->label_files.empty()) continue;
      const LabelFile& file = sides[side]->label_files.front();
      label_files_.insert(file.name);
      if (!file.text) return;
      texts[side] = *file.text;
      described[side] = fmt::format(
          "{} in {}", Plural(file.CountLabels(), "label"), file.name);
    }
    if (texts[0] != texts[1] && !described[0].empty() &&
        !described[1].empty()) {
      const Both<std::string> difference = FirstDifference(texts);
      for (const size_t side : {0, 1}) described[side] += difference[side];
      // The labels differ in a part that is too long to show.
      if (described[0] == described[1]) described[1] += ", changed";
    }
    AddUnlessNew("labels", port, described);
  }

  // A change that is breaking unless the first side has nothing.
  void AddUnlessNew(std::string_view change, const PortPair& port,
                    const Both<std::string>& values) {
    changes_.Add(change, port.Subject(), values,
                 BreakingIf(!values[0].empty()));
  }

  void ComparePackedFiles() {
    std::map<std::string, Both<std::string>> files;
    for (const size_t side : {0, 1}) {
      for (const ZipEntry& file : metadata_[side].packed_files)
        files[file.name][side] = fmt::format(
            "{}, CRC {:08x}", Plural(file.size, "byte"), file.crc32);
    }
    // A first label file is compared by its lines. Any other file, such as a
    // vocabulary, may be one that the app has a copy of.
    for (const auto& [name, described] : files) {
      const bool is_harmless =
          described[0].empty() ||
          (label_files_.contains(name) && !described[1].empty());
      changes_.Add("packed_file", name, described, BreakingIf(!is_harmless));
    }
  }

  Both<ModelMetadata> metadata_;
  ChangeList& changes_;
  std::set<std::string> label_files_;
};

}  // namespace

void CompareMetadata(const Both<const LoadedModel*>& models,
                     const std::vector<PortPair>& ports, ChangeList& changes) {
  MetadataComparison(models, changes).Compare(ports);
}

}  // namespace toco_log
