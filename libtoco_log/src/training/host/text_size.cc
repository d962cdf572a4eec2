#include "libtoco_log/src/training/host/text_size.h"

#include <elf.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/input_file.h"

namespace toco_log {
namespace {

template <typename Struct>
std::optional<Struct> StructAt(std::string_view file, uint64_t offset) {
  const auto bytes = CheckedSlice(file, offset, sizeof(Struct));
  if (!bytes) return std::nullopt;
  Struct value = {};
  std::memcpy(&value, bytes->data(), bytes->size());
  return value;
}

template <typename Header, typename Section>
absl::StatusOr<uint64_t> SumTextSections(std::string_view file) {
  const auto damaged = [] {
    return DamageError("the ELF file is truncated or damaged");
  };
  const std::optional<Header> header = StructAt<Header>(file, 0);
  if (!header) return damaged();
  const bool is_swapped = (header->e_ident[EI_DATA] == ELFDATA2MSB) !=
                          (std::endian::native == std::endian::big);
  const auto number = [&]<typename Field>(Field field) -> uint64_t {
    auto bytes = std::bit_cast<std::array<char, sizeof(Field)>>(field);
    if (is_swapped) std::ranges::reverse(bytes);
    return std::bit_cast<Field>(bytes);
  };

  const uint64_t table = number(header->e_shoff);
  if (table == 0) return InvalidError("the ELF file has no section headers");
  const std::optional<Section> first = StructAt<Section>(file, table);
  if (!first || number(header->e_shentsize) != sizeof(Section))
    return damaged();
  // A count that is too large for the header is in the first section.
  const uint64_t count =
      header->e_shnum != 0 ? number(header->e_shnum) : number(first->sh_size);
  uint64_t total = 0;
  for (uint64_t index = 0; index < count; ++index) {
    const auto section =
        StructAt<Section>(file, table + (index * sizeof(Section)));
    if (!section) return damaged();
    const uint64_t flags = number(section->sh_flags);
    const bool is_data = (flags & (SHF_WRITE | SHF_EXECINSTR)) == SHF_WRITE;
    if ((flags & SHF_ALLOC) == 0 || is_data) continue;
    const uint64_t size = number(section->sh_size);
    if (size > UINT64_MAX - total ||
        (number(section->sh_type) != SHT_NOBITS &&
         !CheckedSlice(file, number(section->sh_offset), size)))
      return damaged();
    total += size;
  }
  return total;
}

}  // namespace

absl::StatusOr<uint64_t> TextSize(std::string_view object) {
  if (object.starts_with(ELFMAG "\1"))
    return SumTextSections<Elf32_Ehdr, Elf32_Shdr>(object);
  if (object.starts_with(ELFMAG "\2"))
    return SumTextSections<Elf64_Ehdr, Elf64_Shdr>(object);
  // Bare, and in its wrapper.
  if (object.starts_with("BC\xC0\xDE") ||
      object.starts_with("\xDE\xC0\x17\x0B")) {
    return InvalidError(
        "it is LLVM bitcode, which has no text size; compile without -flto");
  }
  return InvalidError("text size is read only from ELF files, and it is none");
}

absl::StatusOr<uint64_t> ReadTextSize(const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(InputFile file,
                        InputFile::Open(path, InputFile::Fifo::kGiveUp));
  if (!file.is_regular_file())
    return InvalidError("{}: not an object file", path);
  // The object may be temporary, and an output may get its inode later.
  file.LeaveUnprotected();
  TOCO_ASSIGN_OR_RETURN(const Bytes bytes, std::move(file).ReadAll(UINT64_MAX));
  return WithContext(path, TextSize(bytes.view()));
}

}  // namespace toco_log
