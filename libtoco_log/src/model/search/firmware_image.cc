#include "libtoco_log/src/model/search/firmware_image.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/spool.h"
#include "libtoco_log/src/model/search/file_names.h"

namespace toco_log {
namespace {

using std::string_view_literals::operator""sv;

constexpr std::string_view kUf2Magic = "UF2\nWQ]\x9e";
// ELF, a static library, PE, Mach-O (thin and fat), WebAssembly, and the erased
// flash before a boot loader.
constexpr std::array kProgramStarts = {
    "\177ELF"sv,          "!<arch>\n"sv,
    "MZ\x90"sv,           "\xcf\xfa\xed\xfe"sv,
    "\xca\xfe\xba\xbe"sv, "\0asm"sv,
    "\xff\xff\xff\xff"sv, kUf2Magic};
// A store may hold a great many samples: JPEG, PNG, GIF, WAV and WebP, Ogg,
// FLAC, MP3 and NumPy.
constexpr std::array kSampleStarts = {"\xff\xd8\xff"sv, "\x89PNG"sv,  "GIF8"sv,
                                      "RIFF"sv,         "OggS"sv,     "fLaC"sv,
                                      "ID3"sv,          "\x93NUMPY"sv};
// More than the flash of a microcontroller.
constexpr uint64_t kMaxUnnamedImageBytes = uint64_t{64} << 20;

bool StartsWithAny(std::string_view head, const auto& starts) {
  return std::ranges::any_of(
      starts, [&](std::string_view start) { return head.starts_with(start); });
}

// The data of one line of Intel HEX or S-records, as hex digits. It is empty
// for a record of another type, and absent if `line` is no record.
std::optional<std::string_view> HexRecordData(std::string_view line) {
  constexpr size_t kMinDigits = 9;
  line = TrimBlanks(line);
  const bool is_intel = TakePrefix(":", line);
  if ((!is_intel && !TakePrefix("S", line)) || line.size() < kMinDigits ||
      !HasOnly(line, "0123456789ABCDEFabcdef"))
    return std::nullopt;
  line.remove_suffix(2);  // The checksum.
  if (is_intel) return line.substr(6).starts_with("00") ? line.substr(8) : "";
  // The types 1 to 3 have a count, and an address of two to four bytes.
  const int type = line.front() - '0';
  if (type < 1 || type > 3) return "";
  return line.substr(std::min<size_t>(5 + (2 * type), line.size()));
}

absl::StatusOr<Bytes> DecodeHexRecords(std::string_view text) {
  Spool image;
  while (!text.empty()) {
    const auto [line, rest] = SplitOnce(text, '\n');
    const std::string_view digits = HexRecordData(line).value_or("");
    TOCO_RETURN_IF_ERROR(image.Append(
        absl::HexStringToBytes({digits.data(), digits.size() / 2 * 2})));
    text = rest;
  }
  return std::move(image).Finish();
}

absl::StatusOr<Bytes> DecodeUf2(std::string_view file) {
  constexpr size_t kBlockBytes = 512;
  constexpr size_t kSizeOffset = 16;
  constexpr size_t kDataOffset = 32;
  Spool image;
  for (; file.size() >= kBlockBytes; file.remove_prefix(kBlockBytes)) {
    TOCO_RETURN_IF_ERROR(
        image.Append(file.substr(0, kBlockBytes)
                         .substr(kDataOffset, *ReadLittleEndian<uint32_t>(
                                                  file, kSizeOffset))));
  }
  return std::move(image).Finish();
}

}  // namespace

absl::StatusOr<std::optional<Bytes>> OpenFirmwareImage(const SearchedFile& file,
                                                       FileKind kind) {
  using enum NameHint::Role;
  const NameHint::Role role = HintFromName(file.name).role;
  // A runtime could not load a file that is named as a model and only holds
  // one.
  if ((role != kNone && role != kBinary && role != kSource) ||
      IsBinaryFormat(kind) || !UnreadFormatName(kind).empty() ||
      IsSavedModelPart(file.name) || StartsWithAny(file.head, kSampleStarts))
    return std::nullopt;
  const bool is_text = kind == FileKind::kText || kind == FileKind::kJson ||
                       kind == FileKind::kHtml || kind == FileKind::kEmpty;
  const bool is_hex =
      is_text && HexRecordData(SplitOnce(file.head, '\n').first).has_value();
  const bool is_known_image =
      is_hex || StartsWithAny(file.head, kProgramStarts);
  if (!is_known_image && file.is_stream) return std::nullopt;
  const bool is_any_size =
      is_known_image ||
      (role == kBinary && std::filesystem::path(file.name).has_extension()) ||
      (file.is_named_by_user && !is_text);
  if (!is_any_size && (is_text || file.least_size > kMaxUnnamedImageBytes))
    return std::nullopt;
  TOCO_ASSIGN_OR_RETURN(Bytes bytes, file.open());
  if (is_hex) return DecodeHexRecords(bytes.view());
  if (file.head.starts_with(kUf2Magic)) return DecodeUf2(bytes.view());
  if (!is_any_size && bytes.size() > kMaxUnnamedImageBytes) return std::nullopt;
  return bytes;
}

}  // namespace toco_log
