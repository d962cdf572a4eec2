#include "libtoco_log/src/model/tflite/source_arrays.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/words.h"
#include "libtoco_log/src/io/archive/compression.h"
#include "libtoco_log/src/io/spool.h"
#include "libtoco_log/src/model/tflite/array_literal.h"
#include "libtoco_log/src/unicode/text_decoder.h"
#include "libtoco_log/src/unicode/transcoder.h"

namespace toco_log {
namespace {

std::string_view NameAtEnd(std::string_view text) {
  return TrailingWord(text.substr(0, text.find_last_not_of(" \t\r\n={(") + 1));
}

// `source` without comments, and without the directives that end in it.
std::string OnlyCode(std::string_view source, SourceLanguage language) {
  std::string code;
  while (!source.empty()) {
    size_t skipped = source.size() - SkipSourceBlanks(source, language).size();
    if (source.starts_with('#') && Contains(source, '\n'))
      skipped = source.find('\n');
    const bool ends_line = Contains(source.substr(0, skipped), '\n');
    code += skipped == 0 ? source.front() : " \n"[ends_line ? 1 : 0];
    source.remove_prefix(std::max<size_t>(skipped, 1));
  }
  return code;
}

// Attributes may stand on either side of the name, but only the name has
// brackets right behind it.
std::string_view NameInC(std::string_view code) {
  code.remove_prefix(code.find_last_of(";/#") + 1);
  code = code.substr(0, code.rfind('='));
  // Each branch of an #if may declare it. The last one names it.
  code.remove_prefix(code.rfind('=') + 1);
  for (size_t at = code.find('['); at != std::string_view::npos;
       at = code.find('[', at + 1)) {
    const std::string_view name = NameAtEnd(code.substr(0, at));
    if (!name.empty() && !code.substr(at).starts_with("[[")) return name;
  }
  return NameAtEnd(code);
}

// The name in "NAME: type =" or "NAME =", before the last "=".
std::string_view NameInAssignment(std::string_view code) {
  if (!Contains(code, '=')) return "";
  code = TrimBlanks(code.substr(0, code.rfind('=')));
  code.remove_prefix(code.rfind('\n') + 1);
  return NameAtEnd(SplitOnce(code, ':').first);
}

// The variable's name, from the source before its array.
std::string VariableName(std::string_view source, SourceLanguage language) {
  constexpr size_t kMaxDeclarationBytes = 512;
  source.remove_prefix(source.size() -
                       std::min(source.size(), kMaxDeclarationBytes));
  const std::string code = OnlyCode(source, language);
  return std::string(language == SourceLanguage::kC ? NameInC(code)
                                                    : NameInAssignment(code));
}

enum class ArrayContent : uint8_t { kOther, kModel, kArchive };

ArrayContent IdentifyArray(std::string_view text, SourceLanguage language) {
  constexpr size_t kIdentifierEnd = 8;
  ArrayLiteral literal(text, language);
  std::string start;
  // The magic number of bzip2 is the longest.
  constexpr size_t kMagicBytes = 10;
  literal.Read(kMagicBytes, start);
  if (start.size() < kIdentifierEnd) return ArrayContent::kOther;
  // A sentence could have the identifier in that place, but not the zero before
  // it.
  const bool is_model = start.substr(3, 5) == std::string_view("\0TFL3", 5);
  if (!is_model && !start.starts_with("PK\3\4") &&
      DetectCompression(start) == Compression::kNone &&
      !start.starts_with("LITERTLM"))
    return ArrayContent::kOther;
  if (is_model && !literal.is_string()) return ArrayContent::kModel;
  // Code that tests for these formats quotes their first bytes.
  constexpr size_t kMinBytes = 64;
  literal.Read(kMinBytes, start);
  if (start.size() < kMinBytes || !Contains(start, '\0'))
    return ArrayContent::kOther;
  return is_model ? ArrayContent::kModel : ArrayContent::kArchive;
}

// The position behind the raw string of C++ or Rust whose quote is at `quote`,
// or nothing if that is no raw string.
std::optional<size_t> SkipRawString(std::string_view text, size_t quote,
                                    SourceLanguage language) {
  constexpr size_t kMaxDelimiter = 17;
  const std::string_view before = text.substr(0, quote);
  const std::string_view after = text.substr(quote + 1, kMaxDelimiter);
  const size_t hashes = before.find_last_not_of('#') + 1;
  std::string end;
  if (language == SourceLanguage::kC && before.ends_with('R') &&
      Contains(after, '(')) {
    end = fmt::format("){}\"", SplitOnce(after, '(').first);
  } else if (language == SourceLanguage::kRust &&
             before.substr(0, hashes).ends_with('r')) {
    end = fmt::format("\"{}", before.substr(hashes));
  } else {
    return std::nullopt;
  }
  return std::min(text.find(end, quote + 1), text.size()) + end.size();
}

// The position behind the string or character whose quote is at `start`.
size_t SkipLiteral(std::string_view text, size_t start,
                   SourceLanguage language) {
  const bool is_python = language == SourceLanguage::kPython;
  std::string_view quote = text.substr(start, 1);
  if (quote == "\"") {
    if (const auto end = SkipRawString(text, start, language)) return *end;
  }
  if (is_python && text.substr(start, 3) == std::string(3, text[start]))
    quote = text.substr(start, 3);
  // An apostrophe may also separate digits, name a lifetime, or be in an #error
  // line.
  constexpr size_t kMaxCharacterBytes = 6;
  const bool is_character = !is_python && quote == "'";
  const size_t limit = is_character
                           ? std::min(text.size(), start + kMaxCharacterBytes)
                           : text.size();
  const bool spans_lines =
      quote.size() > 1 || (language == SourceLanguage::kRust && !is_character);
  size_t at = start + quote.size();
  for (; at < limit && (spans_lines || text[at] != '\n'); ++at) {
    if (text[at] == quote.front() && text.substr(at).starts_with(quote))
      return at + quote.size();
    if (text[at] == '\\') ++at;
  }
  return is_character ? start + 1 : at;
}

// The characters that may start a comment, a list, a directive or a literal.
constexpr std::array<bool, 256> MarksOf(std::string_view characters) {
  std::array<bool, 256> marks = {};
  for (const char mark : characters) marks.at(mark) = true;
  return marks;
}

// The marks of each SourceLanguage.
constexpr std::array kMarks = {MarksOf("/{#\"'"), MarksOf("/[\"'"),
                               MarksOf("#[(\"'")};

bool IsConflictMark(std::string_view text) {
  return text.starts_with("<<<<<<<") || text.starts_with("=======") ||
         text.starts_with("|||||||") || text.starts_with(">>>>>>>");
}

class SourceArrays : public Container {
 public:
  SourceArrays(Bytes source, SourceLanguage language)
      : source_(std::move(source)),
        language_(language),
        marks_(kMarks.at(static_cast<size_t>(language))) {
    // The characters that start a merge conflict are common in code, so they
    // are marks only where one may be.
    constexpr size_t kMaxSearchedBytes = size_t{1} << 20;
    const std::string_view text = source_.view();
    const auto has = [&](std::string_view mark) {
      return !text.empty() && memmem(text.data(), text.size(), mark.data(),
                                     mark.size()) != nullptr;
    };
    marks_['<'] = marks_['='] =
        text.size() > kMaxSearchedBytes || has("\n<<<<<<<") || has("\n=======");
  }

  absl::Status Find(size_t max_members) {
    const std::string_view text = source_.view();
    // `xxd -i` writes a bare list for its standard input, to be included.
    AddIfWanted(0, 0);
    size_t released = 0;
    for (size_t at = 0; at < text.size() && members_.size() <= max_members;) {
      at = NextMark(at);
      released = source_.ReleasePages(released, at);
      if (at < text.size()) at = std::max(at + 1, ReadMark(at));
    }
    if (members_.size() <= max_members) return absl::OkStatus();
    return LimitError("its arrays are past the limit of {}", max_members);
  }

  const std::vector<Member>& members() const override { return members_; }

  absl::StatusOr<Bytes> Peek(size_t index, uint64_t size) const override {
    constexpr uint64_t kPieceBytes = 256 << 10;
    const std::string_view text = source_.view();
    ArrayLiteral literal(text.substr(starts_[index]), language_);
    Spool spool;
    size_t released = starts_[index];
    for (std::string piece; spool.size() < size; piece.clear()) {
      const bool is_constant =
          literal.Read(std::min(kPieceBytes, size - spool.size()), piece);
      const size_t position = text.size() - literal.rest().size();
      if (!is_constant)
        return InvalidError(
            "line {}: the array has {}",
            1 + std::ranges::count(text.substr(0, position), '\n'),
            IsConflictMark(literal.rest())
                ? "a merge conflict; generate it again"
                : "an element that is not a plain byte");
      if (piece.empty()) break;
      TOCO_RETURN_IF_ERROR(spool.Append(piece));
      released = source_.ReleasePages(released, position);
    }
    if (literal.is_unclosed() && starts_[index] > 0)
      return DamageError("the array is cut short: it has no closing {}",
                         language_ == SourceLanguage::kC ? "brace" : "bracket");
    return std::move(spool).Finish();
  }

  absl::StatusOr<Bytes> Open(size_t index) const override {
    return Peek(index, UINT64_MAX);
  }

 private:
  static constexpr size_t kMaxDirectiveBytes = 256;
  // The text behind a directive is scanned again, so this keeps time linear.
  static constexpr size_t kMaxLookAheadBytes = 1024;

  // The next of the language's marks. It stops after a megabyte without one, so
  // that pages can be released.
  size_t NextMark(size_t at) const {
    const std::string_view text = source_.view();
    const size_t limit = std::min(text.size(), at + (size_t{1} << 20));
    while (at < limit && !marks_[static_cast<uint8_t>(text[at])]) ++at;
    return at;
  }

  // Adds any array that starts at the mark. Returns where the search goes on.
  size_t ReadMark(size_t at) {
    const std::string_view text = source_.view();
    const char mark = text[at];
    if (!marks_[static_cast<uint8_t>(mark)]) return at;
    if (mark == '"' || mark == '\'') return ReadStrings(at);
    if (mark == '{' || mark == '[' || mark == '(') {
      last_opener_ = at + 1;
      AddIfList(last_opener_, last_opener_);
    } else if (mark == '#' && language_ == SourceLanguage::kC) {
      if (at > 0 && absl::ascii_isspace(text[at - 1])) AddListBehindLine(at);
    } else if (mark != '<' && mark != '=') {
      return SkipBlanks(at);
    } else if (at > 0 && text[at - 1] == '\n' &&
               IsConflictMark(text.substr(at)) &&
               (starts_.empty() || starts_.back() < last_opener_)) {
      AddListBehindLine(at);
    }
    return at;
  }

  // Returns the position behind the string at `quote`, and those that continue
  // it.
  size_t ReadStrings(size_t quote) {
    const std::string_view text = source_.view();
    const size_t prefix = language_ == SourceLanguage::kC ? 0 : 1;
    const auto starts_bytes = [&](size_t at) {
      return at < text.size() &&
             !OpeningQuote(text.substr(at), language_).empty();
    };
    if (quote < prefix || !starts_bytes(quote - prefix))
      return SkipLiteral(text, quote, language_);
    const size_t start = quote - prefix;
    size_t at = start;
    while (starts_bytes(at)) {
      at = std::min(SkipLiteral(text, at + prefix, language_), text.size());
      at = text.size() - SkipToNextString(text.substr(at), language_).size();
    }
    // A model or an archive has zeros, which take an escape.
    if (start > 0 && Contains(text.substr(start, at - start), '\\'))
      AddIfWanted(start, start);
    return at;
  }

  size_t SkipBlanks(size_t at) const {
    const std::string_view text = source_.view();
    return text.size() -
           SkipSourceBlanks(text.substr(std::min(at, text.size())), language_)
               .size();
  }

  // A list may also start behind a directive, or the mark of a merge conflict.
  void AddListBehindLine(size_t at) {
    const size_t length =
        source_.view().substr(at, kMaxDirectiveBytes).find('\n');
    if (length != std::string_view::npos && last_opener_ > 0)
      AddIfList(last_opener_, at + length, kMaxLookAheadBytes);
  }

  // Strings are left for ReadStrings to reach.
  void AddIfList(size_t declaration_end, size_t start, size_t size = SIZE_MAX) {
    const std::string_view text = source_.view().substr(start, size);
    if (OpeningQuote(SkipSourceBlanks(text, language_), language_).empty())
      AddIfWanted(declaration_end, start, size);
  }

  // `size` limits the source that is read to identify the array.
  void AddIfWanted(size_t declaration_end, size_t start,
                   size_t size = SIZE_MAX) {
    const ArrayContent content =
        IdentifyArray(source_.view().substr(start, size), language_);
    if (content == ArrayContent::kOther) return;
    std::string name =
        VariableName(source_.view().substr(0, declaration_end), language_);
    if (name.empty()) name = "array";
    // The branches of an #if may each define it.
    if (!names_.insert(name).second)
      name += fmt::format("_{}", members_.size());
    members_.push_back(
        {.name = std::move(name), .is_model = content == ArrayContent::kModel});
    starts_.push_back(start);
  }

  Bytes source_;
  SourceLanguage language_;
  std::array<bool, 256> marks_;
  // The position behind the last bracket that may open a list, or 0.
  size_t last_opener_ = 0;
  std::vector<Member> members_;
  std::vector<size_t> starts_;
  std::set<std::string> names_;
};

// `source` as UTF-8. It is copied only if it has a byte order mark.
absl::StatusOr<Bytes> AsUtf8(Bytes source) {
  const std::string_view start = source.view().substr(0, 4);
  Transcoder transcoder;
  if (Transcoder().Decode(start) == start) return source;
  Spool spool;
  absl::Status status;
  source.ForEachChunk([&](std::string_view chunk) {
    status.Update(spool.Append(transcoder.Decode(chunk)));
  });
  status.Update(spool.Append(transcoder.Finish()));
  TOCO_RETURN_IF_ERROR(status);
  return std::move(spool).Finish();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Container>> OpenSourceArrays(
    Bytes source, SourceLanguage language, size_t max_members) {
  TOCO_ASSIGN_OR_RETURN(source, AsUtf8(std::move(source)));
  auto arrays = std::make_unique<SourceArrays>(std::move(source), language);
  TOCO_RETURN_IF_ERROR(arrays->Find(max_members));
  return arrays;
}

bool LooksLikeCSource(std::string_view head) {
  const std::string text = DecodeText(head);
  return std::ranges::any_of(
      std::array{"/*", "//", "#include", "#if", "#pragma", "0x", "\\x", "]"},
      [&](const char* mark) { return Contains(text, mark); });
}

}  // namespace toco_log
