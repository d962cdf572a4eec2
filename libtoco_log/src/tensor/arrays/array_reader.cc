#include "libtoco_log/tensor/array_reader.h"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/container.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/tables/number_reader.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/src/tensor/arrays/array_stream.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

absl::Status FeedAll(const Bytes& bytes, ArrayStream& stream,
                     const ProgressCallback& progress) {
  absl::Status status;
  uint64_t done = 0;
  bytes.ForEachChunk([&](std::string_view chunk) {
    if (status.ok()) status = stream.Feed(chunk);
    if (progress) progress(done += chunk.size(), bytes.size());
  });
  return status.ok() ? stream.Finish() : status;
}

absl::Status ReadBinary(InputFile input, ArrayStream stream,
                        const ProgressCallback& progress) {
  const std::string name = input.name();
  if (input.is_regular_file()) {
    TOCO_ASSIGN_OR_RETURN(const Bytes bytes,
                          std::move(input).ReadAll(UINT64_MAX));
    return WithContext(name, FeedAll(bytes, stream, progress));
  }
  const auto feed = [&](std::string_view chunk) {
    return WithContext(name, stream.Feed(chunk));
  };
  TOCO_RETURN_IF_ERROR(std::move(input).Stream(feed, progress));
  return WithContext(name, stream.Finish());
}

absl::Status ReadNpz(const Bytes& file, const ArrayReadOptions& options,
                     const ArrayVisitor& visitor) {
  constexpr size_t kMaxArrays = 100'000;
  constexpr uint64_t kMaxUnzippedBytes = uint64_t{256} << 30;
  constexpr std::string_view kExtension = ".npy";
  TOCO_ASSIGN_OR_RETURN(const auto zip, OpenZip(file, kMaxArrays));
  uint64_t room = kMaxUnzippedBytes;
  for (const Container::Member& entry : zip->members()) {
    if (entry.name.starts_with("xl/") || entry.name == "content.xml")
      return InvalidError("a spreadsheet; save it as CSV");
  }
  for (const Container::Member& entry : zip->members()) {
    if (!entry.name.ends_with(kExtension))
      return InvalidError("a zip archive, but not a .npz file: it holds '{}'",
                          entry.name);
    if (entry.size > room)
      return LimitError("unzipped, it is larger than the limit of 256 GiB");
    room -= entry.size;
  }
  for (size_t index = 0; const Container::Member& entry : zip->members()) {
    ArrayVisitor naming = visitor;
    naming.begin = [&](ArrayInfo info) {
      info.name = entry.name.substr(0, entry.name.size() - kExtension.size());
      return visitor.begin(info);
    };
    ArrayStream stream(NpyFormat(), naming);
    TOCO_ASSIGN_OR_RETURN(const Bytes member, zip->Open(index++));
    TOCO_RETURN_IF_ERROR(
        WithContext(entry.name, FeedAll(member, stream, options.progress)));
  }
  return absl::OkStatus();
}

absl::Status ReadNumberText(InputFile input, const ArrayReadOptions& options,
                            const ArrayVisitor& visitor) {
  const std::string name = input.name();
  NumberReader reader(options.text);
  ArrayStream stream(ElementType::kFloat64, visitor);
  std::vector<double> numbers;
  const auto pass_on = [&](absl::Status status) {
    if (status.ok()) status = stream.Feed(BytesOf<double>(numbers));
    numbers.clear();
    return WithContext(name, status);
  };
  const auto feed = [&](std::string_view chunk) {
    return pass_on(reader.Feed(chunk, numbers));
  };
  TOCO_RETURN_IF_ERROR(std::move(input).Stream(feed, options.progress));
  TOCO_RETURN_IF_ERROR(pass_on(reader.Finish(numbers)));
  for (const std::string& warning : reader.Warnings()) {
    if (options.warn) options.warn(name + ": " + warning);
  }
  return WithContext(name, stream.Finish());
}

}  // namespace

absl::Status ReadArrays(const std::string& path,
                        const ArrayReadOptions& options,
                        const ArrayVisitor& visitor) {
  TOCO_ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  const std::string name = input.name();
  const FileKind kind = IdentifyFile(input.head());
  const bool is_npy = IsNpy(input.head());
  const bool has_header =
      is_npy || kind == FileKind::kSafetensors || kind == FileKind::kZip;
  if (options.text.decimal && (has_header || options.raw_type) && options.warn)
    options.warn(name +
                 ": the option 'decimal' has no effect on binary values");
  if (has_header && (options.raw_type || options.text.column)) {
    if (kind == FileKind::kZip && options.text.column)
      return InvalidError(
          "{}: a zip archive; save a spreadsheet as CSV, and for a .npz file "
          "leave out the option 'column'",
          name);
    return InvalidError(
        "{}: {}, which describes its own arrays; leave out the option "
        "'dtype' and the option 'column'",
        name, is_npy ? "a .npy file" : DescribeFileKind(kind));
  }
  if (kind == FileKind::kZip) {
    TOCO_ASSIGN_OR_RETURN(const Bytes file, std::move(input).ReadAll(
                                                UINT64_MAX, options.progress));
    return WithContext(name, ReadNpz(file, options, visitor));
  }
  if (has_header) {
    const ArrayFormat format = is_npy ? NpyFormat() : SafetensorsFormat();
    return ReadBinary(std::move(input), {format, visitor}, options.progress);
  }
  if (options.raw_type)
    return ReadBinary(std::move(input), {*options.raw_type, visitor},
                      options.progress);
  if (kind == FileKind::kText || kind == FileKind::kEmpty)
    return ReadNumberText(std::move(input), options, visitor);
  return InvalidError(
      "{}: {}, not an array or numbers; for raw values, give the option "
      "'dtype'",
      name, DescribeFileKind(kind));
}

}  // namespace toco_log
