#include "libtoco_log/src/model/search/file_names.h"

#include <algorithm>
#include <array>
#include <map>

#include "absl/strings/ascii.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

struct ExtensionRow {
  // Blanks separate them.
  std::string_view extensions;
  NameHint hint;
};

using Role = NameHint::Role;

constexpr auto kExtensions = std::to_array<ExtensionRow>({
    {".tflite .tfl .lite .task .litertlm", {Role::kModel}},
    {".zip .apk .aar .aab .ipa", {Role::kArchive, FileKind::kZip}},
    {".tar", {Role::kArchive, FileKind::kTar}},
    {".gz .xz .zst .bz2 .tgz .txz .tzst .tbz .tbz2",
     {Role::kArchive, FileKind::kCompressed}},
    {".7z .rar .lz4 .lzma .dmg .iso .cpio",
     {Role::kArchive, FileKind::kOtherArchive}},
    {".pb .pbtxt", {Role::kGraph}},
    {".meta", {Role::kGraph, FileKind::kMetaGraph}},
    {".c .cc .cp .cpp .cxx .c++ .h .hh .hp .hpp .hxx .h++ .inc .inl .ipp .tcc "
     ".tpp .txx .ixx .ccm .cppm .cxxm .c++m .i .ii .def .cu .cuh .m .mm .ino "
     ".pde .in",
     {Role::kSource}},
    {".rs", {Role::kSource, FileKind::kUnknown, SourceLanguage::kRust}},
    {".py .pyw .pyx",
     {Role::kSource, FileKind::kUnknown, SourceLanguage::kPython}},
    {".bin .img .fw .rom .ota .dfu .elf .axf .so .hex .srec .uf2 .jar .whl",
     {Role::kBinary}},
    {".keras", {Role::kUnread, FileKind::kKeras}},
    {".h5 .hdf5", {Role::kUnread, FileKind::kHdf5}},
    {".onnx", {Role::kUnread, FileKind::kOnnx}},
    {".pt .pth", {Role::kUnread, FileKind::kPyTorch}},
    {".pkl .pickle .joblib .dill", {Role::kUnread, FileKind::kPickle}},
    {".pte", {Role::kUnread, FileKind::kExecuTorch}},
    {".gguf", {Role::kUnread, FileKind::kGguf}},
    {".safetensors", {Role::kUnread, FileKind::kSafetensors}},
});

std::string LowerBaseName(std::string_view path) {
  return absl::AsciiStrToLower(std::string(path.substr(path.rfind('/') + 1)));
}

std::string_view ExtensionOf(std::string_view name) {
  return name.substr(std::min(name.rfind('.'), name.size()));
}

std::map<std::string_view, NameHint> MapExtensions() {
  std::map<std::string_view, NameHint> hints = {{"", {Role::kBinary}}};
  for (const ExtensionRow& row : kExtensions) {
    for (const std::string_view extension : Split(row.extensions, ' '))
      hints[extension] = row.hint;
  }
  return hints;
}

}  // namespace

NameHint HintFromName(std::string_view path) {
  const std::string name = LowerBaseName(path);
  // macOS leaves "._name" beside each file that it copies.
  if (name.starts_with("._")) return {};
  if (name == "saved_model.pb" || name == "saved_model.pbtxt")
    return {Role::kModel};
  static const auto hints = MapExtensions();
  const auto found = hints.find(ExtensionOf(name));
  return found == hints.end() ? NameHint() : found->second;
}

std::string NameWhenUnpacked(std::string_view path) {
  if (HintFromName(path).kind != FileKind::kCompressed)
    return std::string(path);
  const bool is_tar = ExtensionOf(LowerBaseName(path)).starts_with(".t");
  return std::string(path.substr(0, path.rfind('.'))) + (is_tar ? ".tar" : "");
}

bool IsTaskBundleName(std::string_view path) {
  return LowerBaseName(path).ends_with(".task");
}

bool IsSavedModelPart(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name == "fingerprint.pb" || name == "keras_metadata.pb" ||
         name == "variables.index" || name.starts_with("variables.data-");
}

}  // namespace toco_log
