#include "libtoco_log/src/conversion/diff/file_changes.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/model/search/companion_files.h"

namespace toco_log {
namespace {

struct ComparedFile {
  CompanionFile::Role role = CompanionFile::Role::kUnrelated;
  Both<std::string> described;
};

// A model may be compared with its copy from an archive, or from a pipe.
bool HaveComparableFiles(const Both<const LoadedModel*>& models) {
  return std::ranges::all_of(models, [](const LoadedModel* model) {
    return !model->member.empty() || model->name.ends_with("saved_model.pb") ||
           model->name.ends_with("saved_model.pbtxt");
  });
}

}  // namespace

absl::StatusOr<Both<std::string>> CompareCompanionFiles(
    const Both<const LoadedModel*>& models, ChangeList& changes) {
  using enum CompanionFile::Role;
  constexpr size_t kShownDigits = 12;
  std::map<std::string, ComparedFile> files;
  Both<std::string> weights;
  for (const size_t side : {0, 1}) {
    const std::string& model = models[side]->name;
    TOCO_ASSIGN_OR_RETURN(const auto companions,
                          ListCompanionFiles(*models[side]));
    if (!HaveComparableFiles(models)) {
      if (!companions.empty())
        changes.Skip(fmt::format(
            "the files that come with {}: the other model is given alone",
            model));
      continue;
    }
    for (const auto& [name, file] : companions) {
      TOCO_ASSIGN_OR_RETURN(const Bytes content,
                            WithContext(model, file.open()));
      const std::string hash = Sha256Hex(content);
      if (file.role == kWeights) {
        weights[side] = Sha256Hex(Bytes(weights[side] + hash));
        continue;
      }
      files[name].role = std::min(files[name].role, file.role);
      files[name].described[side] =
          fmt::format("{}, SHA-256 {}", Plural(content.size(), "byte"),
                      hash.substr(0, kShownDigits));
    }
  }
  bool may_matter = false;
  for (const auto& [name, file] : files) {
    const bool is_new = file.described[0].empty();
    if (changes.Add(file.role == kDescription ? "metadata" : "packed_file",
                    name, file.described,
                    BreakingIf(file.role == kLoadedWithModel && !is_new)))
      may_matter |= file.role == kUnrelated && !is_new;
  }
  if (may_matter)
    changes.Skip(
        "whether the app depends on the archive's other files; to compare only "
        "the model, name it as a member",
        Impact::kBreaking);
  return weights;
}

}  // namespace toco_log
