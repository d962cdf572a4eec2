// Reads the ModelMetadata of a .tflite file.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/archive/container.h"
#include "libtoco_log/src/io/archive/zip_container.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/model/model_metadata.h"
#include "libtoco_log/src/model/size_budget.h"
#include "libtoco_log/src/model/tflite/flatbuffer_views.h"
#include "libtoco_log/src/unicode/text_decoder.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "schemas/model_metadata_generated.h"

namespace toco_log {
namespace {

constexpr size_t kMaxPackedFiles = 100'000;

// The roles of a file that names the places along an axis, or a tensor's
// values.
constexpr int8_t kAxisLabels = 2;
constexpr int8_t kValueLabels = 3;

// Words for the values of the schema's enums.
constexpr auto kColorSpaces =
    std::to_array<std::string_view>({"image", "RGB image", "grayscale image"});
constexpr auto kBoxLayouts = std::to_array<std::string_view>(
    {"boxes", "boxes by their edges", "boxes by upper left corner and size",
     "boxes by center and size"});

// The first of `words` stands for a value that is unknown or too new for us.
std::string_view WordFor(int8_t value, const auto& words) {
  return value > 0 && value < std::ssize(words) ? words[value] : words[0];
}

std::string DescribeContent(const m001::Content& content) {
  if (const m001::Image* image = content.properties_as_Image())
    return std::string(WordFor(image->color_space(), kColorSpaces));
  if (const m001::Audio* audio = content.properties_as_Audio())
    return fmt::format("audio at {} Hz, {}", audio->sample_rate(),
                       Plural(audio->channels(), "channel"));
  const m001::Boxes* boxes = content.properties_as_Boxes();
  if (boxes == nullptr) return "";
  std::string text =
      fmt::format("{}, {}", WordFor(boxes->layout(), kBoxLayouts),
                  boxes->unit() == 0 ? "as ratios" : "in pixels");
  const auto& order = OrEmpty(boxes->coordinate_order());
  if (order.size() == 4)
    text += fmt::format(", in the order {} {} {} {}", order[0], order[1],
                        order[2], order[3]);
  return text;
}

class MetadataReader {
 public:
  explicit MetadataReader(const LoadedModel& loaded)
      : loaded_(loaded), budget_(loaded.file.size()) {
    for (const Signature& signature : loaded.model.signatures) {
      const auto& tensors = loaded.model.subgraphs[signature.subgraph].tensors;
      for (const Direction direction : kDirections) {
        for (const Signature::Port& port : PortsOf(signature, direction))
          ++signature_uses_[&tensors[port.tensor]];
      }
    }
  }

  ModelMetadata Read() && {
    Note("the packed files", ListPackedFiles());
    const auto entry = loaded_.model.metadata.find("TFLITE_METADATA");
    if (entry != loaded_.model.metadata.end()) {
      metadata_.stored =
          loaded_.file.view().substr(entry->second.offset, entry->second.size);
      const absl::Status status = ReadRoot();
      if (!status.ok()) metadata_.subgraphs.clear();
      Note("the TFLite metadata", status);
    }
    return std::move(metadata_);
  }

 private:
  void Note(std::string_view part, const absl::Status& status) {
    if (!status.ok())
      metadata_.not_read.push_back(
          fmt::format("{}: {}", part, MessageOf(status)));
  }

  absl::Status ListPackedFiles() {
    // The model's reader has refused a zip that is cut short.
    const auto directory = ZipDirectory::Find(loaded_.file.view());
    if (!directory.ok()) return absl::OkStatus();
    TOCO_ASSIGN_OR_RETURN(metadata_.packed_files,
                          directory->List(kMaxPackedFiles));
    zip_ = MakeZipContainer(loaded_.file, *directory, metadata_.packed_files);
    // Of two files with one name, the later counts.
    for (size_t index = 0; index < zip_->members().size(); ++index)
      member_by_name_[zip_->members()[index].name] = index;
    return absl::OkStatus();
  }

  absl::Status ReadRoot() {
    TOCO_RETURN_IF_ERROR(budget_.Spend(metadata_.stored.size()));
    if (metadata_.stored.size() >= FLATBUFFERS_MAX_BUFFER_SIZE)
      return DamageError("it is too large for a FlatBuffer");
    const std::string aligned(metadata_.stored);
    flatbuffers::Verifier verifier(UnsignedData(aligned), aligned.size());
    if (!m001::VerifyRootBuffer(verifier))
      return DamageError("it is damaged, or not of version M001");
    const m001::Root& root = *m001::GetRoot(aligned.data());
    metadata_.name = ToValidUtf8(View(root.name()));
    metadata_.version = ToValidUtf8(View(root.version()));
    const std::vector<Subgraph>& subgraphs = loaded_.model.subgraphs;
    if (OrEmpty(root.subgraphs()).size() > subgraphs.size())
      return DamageError("it describes {}, and the model has {}",
                         Plural(root.subgraphs()->size(), "subgraph"),
                         subgraphs.size());
    for (const m001::Subgraph* source : OrEmpty(root.subgraphs())) {
      const Subgraph& subgraph = subgraphs[metadata_.subgraphs.size()];
      ModelMetadata::Subgraph& ports = metadata_.subgraphs.emplace_back();
      TOCO_RETURN_IF_ERROR(ReadPorts(OrEmpty(source->inputs()), subgraph,
                                     Direction::kInput, ports.inputs));
      TOCO_RETURN_IF_ERROR(ReadPorts(OrEmpty(source->outputs()), subgraph,
                                     Direction::kOutput, ports.outputs));
    }
    return absl::OkStatus();
  }

  absl::Status ReadPorts(
      const flatbuffers::Vector<flatbuffers::Offset<m001::Port>>& sources,
      const Subgraph& subgraph, Direction direction,
      std::vector<PortMetadata>& ports) {
    // Entries are matched by position, so with another count none can be.
    const Indices& tensors = PortsOf(subgraph, direction);
    if (sources.size() != 0 && sources.size() != tensors.size()) {
      Note(fmt::format("the TFLite metadata of the {}s",
                       DirectionName(direction)),
           DamageError("it describes {}, and the model has {}", sources.size(),
                       tensors.size()));
      return absl::OkStatus();
    }
    for (const m001::Port* source : sources) {
      const uint64_t uses =
          1 + signature_uses_[&subgraph.tensors[tensors[ports.size()]]];
      TOCO_RETURN_IF_ERROR(ReadPort(*source, uses, ports.emplace_back()));
    }
    return absl::OkStatus();
  }

  // The budget pays for each of the port's `uses`, as each is shown or
  // compared.
  absl::Status ReadPort(const m001::Port& source, uint64_t uses,
                        PortMetadata& port) {
    if (source.content() != nullptr)
      port.content = DescribeContent(*source.content());
    for (const m001::ProcessingStep* step : OrEmpty(source.steps())) {
      if (const auto* tokenizer = step->options_as_RegexTokenizer()) {
        const std::string_view delimiter = View(tokenizer->delimiter());
        TOCO_RETURN_IF_ERROR(budget_.Spend(uses * delimiter.size()));
        port.content =
            "tokens of text that is split at " + ToValidUtf8(delimiter);
      }
      const m001::Normalization* options = step->options_as_Normalization();
      if (options == nullptr) continue;
      const auto& mean = OrEmpty(options->mean());
      const auto& deviation = OrEmpty(options->std());
      TOCO_RETURN_IF_ERROR(budget_.Spend(
          uses * (RawBytes(&mean).size() + RawBytes(&deviation).size())));
      port.mean.assign(mean.begin(), mean.end());
      port.std.assign(deviation.begin(), deviation.end());
    }
    for (const m001::FileReference* file : OrEmpty(source.files())) {
      if (file->role() != kAxisLabels && file->role() != kValueLabels) continue;
      TOCO_RETURN_IF_ERROR(budget_.Spend(
          uses * (sizeof(LabelFile) + View(file->name()).size())));
      LabelFile& labels = port.label_files.emplace_back();
      labels.name = ToValidUtf8(View(file->name()));
      labels.text = LabelsNamed(labels.name);
      if (labels.text)
        TOCO_RETURN_IF_ERROR(budget_.Spend(uses * labels.text->size()));
    }
    return absl::OkStatus();
  }

  std::shared_ptr<const std::string> LabelsNamed(const std::string& name) {
    const auto [known, is_new] = labels_by_name_.try_emplace(name);
    if (!is_new) return known->second;
    absl::StatusOr<std::string> text = ReadLabels(name);
    Note(fmt::format("the label file '{}'", name), text.status());
    if (text.ok())
      known->second = std::make_shared<const std::string>(*std::move(text));
    return known->second;
  }

  absl::StatusOr<std::string> ReadLabels(const std::string& name) {
    const auto member = member_by_name_.find(name);
    if (member == member_by_name_.end())
      return DamageError("it is not packed with the model");
    if (!budget_.Spend(zip_->members()[member->second].size).ok())
      return LimitError("it is too large for a list of labels");
    TOCO_ASSIGN_OR_RETURN(const Bytes content, zip_->Open(member->second));
    std::string text = DecodeText(content.view());
    TOCO_RETURN_IF_ERROR(EnsureNoNulBytes(text));
    text.resize(text.find_last_not_of(" \t\n") + 1);
    return text;
  }

  const LoadedModel& loaded_;
  SizeBudget budget_;
  std::map<const Tensor*, uint64_t> signature_uses_;
  std::unique_ptr<Container> zip_;
  std::map<std::string_view, size_t> member_by_name_;
  std::map<std::string, std::shared_ptr<const std::string>> labels_by_name_;
  ModelMetadata metadata_;
};

}  // namespace

size_t LabelFile::CountLabels() const {
  return !text || text->empty() ? 0 : std::ranges::count(*text, '\n') + 1;
}

const PortMetadata* ModelMetadata::Find(uint32_t subgraph, Direction direction,
                                        std::optional<int32_t> index) const {
  if (!index || subgraph >= subgraphs.size()) return nullptr;
  const auto& ports = PortsOf(subgraphs[subgraph], direction);
  return *index < std::ssize(ports) ? &ports[*index] : nullptr;
}

ModelMetadata ReadModelMetadata(const LoadedModel& loaded) {
  return IsGraph(loaded.model) ? ModelMetadata()
                               : MetadataReader(loaded).Read();
}

}  // namespace toco_log
