#include "libtoco_log/src/model/search/model_search.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/model/tflite_reader.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/archive/container.h"
#include "libtoco_log/src/io/archive/decompress.h"
#include "libtoco_log/src/io/archive/zip_directory.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/model/search/file_names.h"
#include "libtoco_log/src/model/search/firmware_image.h"
#include "libtoco_log/src/model/search/graph_guess.h"
#include "libtoco_log/src/model/search/unpacking.h"
#include "libtoco_log/src/model/tflite/embedded_models.h"
#include "libtoco_log/src/model/tflite/source_arrays.h"

namespace toco_log {
namespace {

constexpr size_t kMaxNesting = 8;
constexpr size_t kMaxMembers = 100'000;
constexpr size_t kMaxNameBytes = 4096;

// A file that is yet to be looked at.
struct PendingFile {
  SearchedFile file;
  // Owns what `file.head` points to.
  Bytes head = {};
  std::string member = {};
  size_t nesting = 0;  // How many archives it is inside.
  std::optional<Bundle> bundle = {};
  // True if the file's container declares it to be a .tflite model.
  bool is_declared_model = false;
};

// Recognizes the zip formats of other frameworks.
FileKind KindByMembers(const Container& zip) {
  for (const Container::Member& member : zip.members()) {
    if (member.name == "model.weights.h5") return FileKind::kKeras;
    if (member.name.ends_with("/data.pkl")) return FileKind::kPyTorch;
  }
  return FileKind::kZip;
}

absl::StatusOr<std::unique_ptr<Container>> OpenContainer(FileKind kind,
                                                         const Bytes& file,
                                                         size_t max_members) {
  if (kind == FileKind::kZip) return OpenZip(file, max_members);
  if (kind == FileKind::kLiteRtLm) return OpenLiteRtLm(file, max_members);
  return OpenTar(file, max_members);
}

// Archives are searched by recursion, to a depth of kMaxNesting.
// NOLINTBEGIN(misc-no-recursion)
class Search {
 public:
  enum class Goal : uint8_t { kModels, kMembers };

  explicit Search(Goal goal) : goal_(goal) {}

  std::vector<FoundFile> Run(const SearchedFile& file) && {
    if (const absl::Status status = Visit({.file = file}); !status.ok())
      return {{.member = "", .fault = status}};
    if (goal_ == Goal::kMembers) {
      std::erase_if(found_, [](const auto& found) { return found.fault.ok(); });
      found_.insert(found_.end(), members_.begin(), members_.end());
    }
    std::ranges::stable_sort(found_, {}, &FoundFile::member);
    return std::move(found_);
  }

 private:
  // Records any fault of `pending`. Only passing a limit ends the search.
  absl::Status Visit(const PendingFile& pending) {
    absl::Status status = Examine(pending);
    if (absl::IsResourceExhausted(status)) return status;
    if (!status.ok())
      found_.push_back({.member = pending.member, .fault = status});
    return absl::OkStatus();
  }

  absl::Status Examine(const PendingFile& pending) {
    using enum FileKind;
    using enum NameHint::Role;
    const SearchedFile& file = pending.file;
    const FileKind kind = IdentifyFile(file.head);
    const size_t found_before = found_.size();
    NameHint hint = HintFromName(file.name);
    if (file.must_hold_model) hint.role = kModel;
    if (kind == kCompressed) return SearchCompressed(pending);
    if (kind == kOtherArchive) return CannotOpenError();
    if (kind == kZip || kind == kTar || kind == kLiteRtLm) {
      TOCO_RETURN_IF_ERROR(SearchArchive(pending, kind));
    } else if (kind == kGitLfsPointer || kind == kGitAnnexPointer) {
      if (hint.role != kNone && hint.role != kUnread)
        return NotAModelError(kind);
    } else {
      TOCO_RETURN_IF_ERROR(ExamineContent(pending, kind, hint));
    }
    if (found_.size() > found_before) return absl::OkStatus();
    if (hint.role == kModel) return NoModelError(file, kind);
    // Python's lists of paths are text files named .pth.
    const bool is_unread =
        hint.role == kUnread &&
        !((kind == kText || kind == kEmpty) && file.name.ends_with(".pth"));
    if (kind == kEmpty && (is_unread || hint.role == kGraph) &&
        !IsSavedModelPart(file.name))
      return DamageError("named as a model, but it is an empty file");
    if (is_unread || !UnreadFormatName(kind).empty())
      found_.push_back(
          {.member = pending.member, .kind = is_unread ? hint.kind : kind});
    return absl::OkStatus();
  }

  // Looks for models in a file that does not start as an archive does.
  absl::Status ExamineContent(const PendingFile& pending, FileKind kind,
                              NameHint hint) {
    using enum FileKind;
    const SearchedFile& file = pending.file;
    const size_t found_before = found_.size();
    const bool may_be_source =
        HintFromName(file.name).role == NameHint::Role::kSource ||
        (file.is_named_by_user && kind == kText && LooksLikeCSource(file.head));
    if (may_be_source && !IsBinaryFormat(kind))
      TOCO_RETURN_IF_ERROR(SearchSource(pending, kind));
    if (kind == kTflite) TOCO_RETURN_IF_ERROR(SearchJoinedModels(pending));
    if (found_.size() == found_before)
      TOCO_RETURN_IF_ERROR(AddIfModel(pending, kind, hint));
    if (found_.size() == found_before && !pending.is_declared_model)
      TOCO_RETURN_IF_ERROR(SearchFirmware(pending, kind));
    if (found_.size() > found_before || hint.role != NameHint::Role::kArchive ||
        !UnreadFormatName(kind).empty())
      return absl::OkStatus();
    // An old tar archive has no magic number, and a zip may follow a program.
    if ((hint.kind == kZip || hint.kind == kTar) && kind == kUnknown)
      return SearchArchive(pending, hint.kind);
    if (hint.kind == kOtherArchive) return CannotOpenError();
    return DamageError("named as an archive, but it is {}{}",
                       DescribeFileKind(kind), RemedyForFileKind(kind));
  }

  static absl::Status CannotOpenError() {
    return InvalidError("{}{}", DescribeFileKind(FileKind::kOtherArchive),
                        RemedyForFileKind(FileKind::kOtherArchive));
  }

  static absl::Status NoModelError(const SearchedFile& file, FileKind kind) {
    constexpr size_t kIdentifierEnd = 8;
    if (kind == FileKind::kZip || kind == FileKind::kTar ||
        kind == FileKind::kLiteRtLm)
      return InvalidError("{} with no .tflite model or TensorFlow graph in it",
                          DescribeFileKind(kind));
    if (kind != FileKind::kEmpty && file.head.size() < kIdentifierEnd)
      return DamageError("cut short: {} bytes are too few for a model",
                         file.head.size());
    const NameHint hint = HintFromName(file.name);
    if (hint.role == NameHint::Role::kSource && kind == FileKind::kText)
      return InvalidError("source code with no .tflite model in an array");
    const bool is_known_by_name =
        hint.role == NameHint::Role::kUnread && kind == FileKind::kUnknown;
    return NotAModelError(is_known_by_name ? hint.kind : kind);
  }

  absl::Status AddIfModel(const PendingFile& pending, FileKind kind,
                          NameHint hint) {
    const SearchedFile& file = pending.file;
    TOCO_ASSIGN_OR_RETURN(const std::optional<FileKind> model,
                          FindModelKind(file, kind, hint));
    if (model)
      found_.push_back({pending.member, *model, absl::OkStatus(), file.open,
                        file.open_sibling, pending.bundle});
    if (model != FileKind::kTflite || goal_ != Goal::kMembers)
      return absl::OkStatus();
    TOCO_ASSIGN_OR_RETURN(Bytes bytes, file.open());
    // The model's reader tells a zip that is cut short from none.
    if (!ZipDirectory::Find(bytes.view()).ok())
      return ReadTflite(bytes).status();
    PendingFile unpacked = pending;
    unpacked.file.open = [opened = std::move(bytes)] { return opened; };
    return SearchArchive(unpacked, FileKind::kZip);
  }

  absl::Status SearchSource(const PendingFile& pending, FileKind kind) {
    TOCO_ASSIGN_OR_RETURN(Bytes source, pending.file.open());
    if (kind == FileKind::kTextWithNuls)
      source = Bytes(WithoutNuls(source.view()));
    TOCO_ASSIGN_OR_RETURN(
        const std::shared_ptr<const Container> arrays,
        OpenSourceArrays(std::move(source),
                         HintFromName(pending.file.name).language,
                         kMaxMembers - members_seen_));
    if (arrays->members().empty()) return absl::OkStatus();
    if (kind == FileKind::kTextWithNuls)
      return InvalidError("{}", kNulBytesCause);
    return SearchMembers(pending, arrays);
  }

  absl::Status SearchFirmware(const PendingFile& pending, FileKind kind) {
    TOCO_ASSIGN_OR_RETURN(const std::optional<Bytes> image,
                          OpenFirmwareImage(pending.file, kind));
    if (!image) return absl::OkStatus();
    TOCO_ASSIGN_OR_RETURN(
        const std::shared_ptr<const Container> models,
        OpenEmbeddedModels(*image, kMaxMembers - members_seen_));
    return SearchMembers(pending, models);
  }

  // An image of flash memory may start with one model, and have others behind
  // it.
  absl::Status SearchJoinedModels(const PendingFile& pending) {
    if (pending.is_declared_model || pending.file.is_stream ||
        HintFromName(pending.file.name).role == NameHint::Role::kModel)
      return absl::OkStatus();
    TOCO_ASSIGN_OR_RETURN(const Bytes image, pending.file.open());
    TOCO_ASSIGN_OR_RETURN(
        const std::shared_ptr<const Container> models,
        OpenEmbeddedModels(image, kMaxMembers - members_seen_));
    return models->members().size() > 1 ? SearchMembers(pending, models)
                                        : absl::OkStatus();
  }

  // Compression adds nothing to a member's name.
  absl::Status SearchCompressed(const PendingFile& pending) {
    TOCO_ASSIGN_OR_RETURN(const Bytes packed, OpenArchive(pending));
    TOCO_ASSIGN_OR_RETURN(const Unzipped start,
                          Decompress(packed, kFileHeadBytes));
    if (!start.is_whole && start.content.size() < kFileHeadBytes)
      return CompressionDamageError();
    PendingFile inner = pending;
    inner.head = start.content;
    inner.file.name = NameWhenUnpacked(pending.file.name);
    inner.file.head = inner.head.view();
    inner.file.least_size = packed.size();
    inner.file.open = [packed, budget = budget_] {
      return budget->Unpack(packed);
    };
    ++inner.nesting;
    return Visit(inner);
  }

  absl::Status SearchArchive(const PendingFile& pending, FileKind kind) {
    TOCO_ASSIGN_OR_RETURN(const Bytes bytes, OpenArchive(pending));
    TOCO_ASSIGN_OR_RETURN(
        const std::shared_ptr<const Container> archive,
        OpenContainer(kind, bytes, kMaxMembers - members_seen_));
    const auto before = std::ssize(found_);
    PendingFile parent = pending;
    if (!parent.bundle &&
        (kind == FileKind::kLiteRtLm || IsTaskBundleName(pending.file.name)))
      parent.bundle = {pending.member, bytes.size()};
    TOCO_RETURN_IF_ERROR(SearchMembers(parent, archive));
    if (kind != FileKind::kZip) return absl::OkStatus();
    kind = KindByMembers(*archive);
    if (kind == FileKind::kZip) return absl::OkStatus();
    // The zip is another framework's model, so its parts get no rows of their
    // own.
    found_.erase(std::remove_if(found_.begin() + before, found_.end(),
                                std::mem_fn(&FoundFile::is_unread)),
                 found_.end());
    if (pending.file.must_hold_model ||
        HintFromName(pending.file.name).role == NameHint::Role::kModel)
      return std::ssize(found_) == before ? NotAModelError(kind)
                                          : absl::OkStatus();
    found_.push_back({.member = pending.member, .kind = kind});
    return absl::OkStatus();
  }

  absl::StatusOr<Bytes> OpenArchive(const PendingFile& pending) {
    if (pending.nesting == kMaxNesting)
      return LimitError("archives are nested past the limit of {}",
                        kMaxNesting);
    TOCO_ASSIGN_OR_RETURN(Bytes bytes, pending.file.open());
    if (!budget_) budget_ = std::make_shared<UnpackBudget>(bytes.size());
    return bytes;
  }

  // The status is that of the first member that cannot be read and is not named
  // as a model.
  absl::Status SearchMembers(
      const PendingFile& parent,
      const std::shared_ptr<const Container>& container) {
    const std::string prefix =
        parent.member.empty() ? "" : parent.member + kMemberSeparator;
    const auto siblings = std::make_shared<MemberIndex>(container, budget_);
    members_seen_ += container->members().size();
    absl::Status unreadable;
    for (size_t index = 0;
         const Container::Member& entry : container->members()) {
      if (prefix.size() + entry.name.size() > kMaxNameBytes)
        return LimitError("a member's name is past the limit of {} bytes",
                          kMaxNameBytes);
      const absl::StatusOr<Bytes> head = container->Peek(index, kFileHeadBytes);
      const bool is_tflite = head.ok() && IdentifyFile(head->view().substr(
                                              0, 8)) == FileKind::kTflite;
      const auto open = [siblings, index, is_tflite] {
        return siblings->Open(index, is_tflite);
      };
      if (goal_ == Goal::kMembers && !entry.name.ends_with('/'))
        members_.push_back({.member = prefix + entry.name,
                            .open = open,
                            .bundle = parent.bundle,
                            .content = entry.content});
      if (!head.ok()) {
        if (entry.is_model ||
            HintFromName(entry.name).role == NameHint::Role::kModel) {
          found_.push_back(
              {.member = prefix + entry.name, .fault = head.status()});
        } else {
          unreadable.Update(head.status());
        }
      } else {
        TOCO_RETURN_IF_ERROR(
            Visit({.file = {.name = entry.name,
                            .head = head->view(),
                            .open = open,
                            .open_sibling =
                                [siblings, index](std::string_view name) {
                                  return siblings->OpenSibling(index, name);
                                },
                            .must_hold_model = entry.is_model,
                            .least_size = entry.size},
                   .head = *head,
                   .member = prefix + entry.name,
                   .nesting = parent.nesting + 1,
                   .bundle = parent.bundle,
                   .is_declared_model = entry.is_model}));
      }
      ++index;
    }
    return unreadable;
  }

  Goal goal_;
  std::vector<FoundFile> found_;
  std::vector<FoundFile> members_;
  // Made for the outermost archive.
  std::shared_ptr<UnpackBudget> budget_;
  size_t members_seen_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

absl::Status NotAModelError(FileKind kind) {
  return InvalidError("{}, not a .tflite model or a TensorFlow graph{}",
                      DescribeFileKind(kind), RemedyForFileKind(kind));
}

std::vector<FoundFile> SearchForModels(const SearchedFile& file) {
  return Search(Search::Goal::kModels).Run(file);
}

std::vector<FoundFile> SearchForMembers(const SearchedFile& file) {
  return Search(Search::Goal::kMembers).Run(file);
}

}  // namespace toco_log
