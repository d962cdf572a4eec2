#include <fmt/ranges.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/proto/varint.h"
#include "libtoco_log/src/summary/weights/checkpoint.h"
#include "libtoco_log/src/tables/number_reader.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/summary/histogram.h"
#include "libtoco_log/tensor/array_reader.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"
#include "tests/fuzz/support.h"
#include "tests/fuzz/targets.h"

namespace toco_log::test {
namespace {

void FuzzTensorFile(std::string_view bytes) {
  ArrayReadOptions options;
  if (bytes.size() % 3 == 1 && IdentifyFile(bytes) == FileKind::kText)
    options.text.column = bytes.size() % 2 == 0 ? "a" : "2";
  ArrayInfo array;
  Histogram histogram;
  ReadArrays(
      MemoryFile(bytes).path(), options,
      {.begin =
           [&](const ArrayInfo& info) { return IsReal((array = info).type); },
       .elements =
           [&](std::string_view elements) {
             const uint64_t before = histogram.count();
             const NonFinite left_out = histogram.Add(array.type, elements);
             array.DescribeIndex(left_out.first_index);
             Require((histogram.count() - before + left_out.count()) *
                             ElementBits(array.type) ==
                         elements.size() * 8,
                     "every value is counted");
             return absl::OkStatus();
           }})
      .IgnoreError();
  histogram.EncodeSummary("t");
}

// The numbers and warnings, or the error.
std::string ReadNumbersInPieces(std::string_view bytes, size_t piece_size) {
  NumberTextOptions options;
  if (bytes.size() % 3 != 0) options.column = bytes.size() % 3 == 1 ? "a" : "2";
  if (bytes.size() % 5 == 0) options.decimal = DecimalMark::kComma;
  NumberReader reader(options);
  std::vector<double> numbers;
  absl::Status status;
  FeedInPieces(bytes, piece_size, [&](std::string_view piece) {
    if (status.ok()) status = reader.Feed(piece, numbers);
  });
  if (status.ok()) status = reader.Finish(numbers);
  return status.ok() ? fmt::to_string(fmt::join(numbers, " ")) +
                           Join(reader.Warnings(), "\n")
                     : status.ToString();
}

void FuzzNumberText(std::string_view bytes) {
  // A longer line is read in parts.
  bytes = bytes.substr(0, 20'000);
  Require(ReadNumbersInPieces(bytes, PieceSize(bytes)) ==
              ReadNumbersInPieces(bytes, bytes.size()),
          "the size of the pieces makes no difference");
}

std::string TakeCountedString(std::string_view& bytes) {
  uint64_t size = 0;
  if (!TakeVarint(bytes, size)) size = bytes.size();
  const std::string_view text = bytes.substr(0, size);
  bytes.remove_prefix(text.size());
  return std::string(text);
}

// The input is a shard with its length in front, and then an index. Its
// checksums stop most changes, so the index may also be plain keys and values.
void FuzzCheckpoint(std::string_view bytes) {
  const Bytes shard(TakeCountedString(bytes));
  const auto open = [&](std::string_view suffix) -> absl::StatusOr<Bytes> {
    if (suffix == ".index") return Bytes(std::string(bytes));
    if (suffix.starts_with(".data-0000")) return shard;
    return absl::NotFoundError("no such shard");
  };
  IndexTable index;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string key = TakeCountedString(rest);
    index[key] = TakeCountedString(rest);
  }
  const absl::StatusOr<Checkpoint> checkpoint =
      IsLevelDbTable(bytes) ? ReadCheckpoint({"c", open})
                            : ReadCheckpoint({"c", open}, index);
  if (!checkpoint.ok()) return;
  for (const CheckpointVariable& variable : checkpoint->variables) {
    Require(!variable.name.empty(), "every variable has a name");
    for (const StoredTensor& slice : variable.slices) {
      uint64_t size = 0;
      ReadStoredTensor(slice, [&](std::string_view piece) {
        size += piece.size();
      }).IgnoreError();
      Require(!IsReal(slice.type) ||
                  size == slice.count * ((ElementBits(slice.type) + 7) / 8),
              "the data fit the shape");
    }
  }
}

}  // namespace

std::span<const FuzzTarget> ArrayTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"checkpoint", FuzzCheckpoint},
      {"number_text", FuzzNumberText},
      {"tensor_file", FuzzTensorFile},
  });
  return kTargets;
}

}  // namespace toco_log::test
