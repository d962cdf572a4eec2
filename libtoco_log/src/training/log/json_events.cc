#include "libtoco_log/src/training/log/json_events.h"

#include <rapidjson/reader.h>

#include <cstdint>
#include <string>
#include <tuple>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/json/parse_json.h"

namespace toco_log {
namespace {

// Adds what RapidJSON finds in a text to an event. simdjson is no faster here,
// and its shared library would load the system's C++ runtime, which is too old
// for libtensorflow.
class EventParser
    : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, EventParser> {
 public:
  explicit EventParser(Event& event) : event_(event) {}

  // The event's context points into this object until the next call.
  absl::Status ParseRow(std::string_view text) {
    event_.StartRow();
    objects_ = arrays_ = 0;
    TOCO_RETURN_IF_ERROR(Parse(text));
    return event_.EndRow();
  }

  // Adds the numbers of an array, and ends no tensor.
  absl::Status ParseNumbers(std::string_view text) {
    objects_ = arrays_ = 1;
    return Parse(text);
  }

  // RapidJSON calls the functions below, and stops at one that returns false.
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  bool StartObject() {
    const bool is_features = objects_ == 1 && key_ == "features";
    if (arrays_ > 0 || (objects_ > 0 && !is_features)) return AddValue("{...}");
    ++objects_;
    return true;
  }
  bool EndObject(uint32_t /*size*/) {
    --objects_;
    return true;
  }
  bool Key(const char* text, uint32_t size, bool /*copy*/) {
    key_ = {text, size};
    return true;
  }
  bool StartArray() {
    constexpr int kMaxNesting = 64;
    return ExpectNumbers() && ++arrays_ < kMaxNesting;
  }
  bool EndArray(uint32_t /*size*/) {
    if (--arrays_ == 0) event_.EndTensor(key_, /*is_list=*/true);
    return true;
  }
  bool String(const char* text, uint32_t size, bool /*copy*/) {
    if (arrays_ > 0 || objects_ == 0 || key_ != "context")
      return AddValue({text, size});
    if (event_.context) return Fail("the key \"context\" comes twice");
    event_.context = {text, size};
    return true;
  }
  bool RawNumber(const char* text, uint32_t size, bool /*copy*/) {
    return AddValue({text, size});
  }
  bool Bool(bool value) { return AddValue(value ? "true" : "false"); }
  bool Null() {
    return (objects_ > 0 && arrays_ == 0 && key_ == "observation") ||
           AddValue("null");
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  TOCO_INLINE_CALLS absl::Status Parse(std::string_view text) {
    // Python writes NaN and Infinity without quotes.
    constexpr unsigned kFlags = rapidjson::kParseInsituFlag |
                                rapidjson::kParseNanAndInfFlag |
                                rapidjson::kParseNumbersAsStringsFlag;
    buffer_ = text;
    rapidjson::InsituStringStream stream(buffer_.data());
    // A NUL byte looks like the end to the reader.
    if (reader_.Parse<kFlags>(stream, *this) && stream.Tell() == text.size())
      return absl::OkStatus();
    return DescribeFault(text);
  }

  [[gnu::noinline]] absl::Status DescribeFault(std::string_view text) {
    if (!fault_.ok()) return std::exchange(fault_, {});
    TOCO_RETURN_IF_ERROR(ParseJson(text).status());
    return InvalidError("not valid JSON at byte {}", reader_.GetErrorOffset());
  }

  [[gnu::noinline]] bool Fail(std::string_view cause) {
    fault_ = InvalidError("{}", cause);
    return false;
  }

  // Fails where no number or array may stand.
  bool ExpectNumbers() {
    if (arrays_ > 0) return true;
    if (objects_ == 0) return Fail("an event is a JSON object");
    return key_ != "context" || Fail("'context' has to be a string");
  }

  bool AddValue(std::string_view text) {
    if (!ExpectNumbers()) return false;
    if (!event_.AddFewDigits(text) && !AddOtherNumber(text)) return false;
    if (arrays_ == 0) event_.EndTensor(key_, /*is_list=*/false);
    return true;
  }

  [[gnu::noinline]] bool AddOtherNumber(std::string_view text) {
    fault_ = event_.AddNumber(text);
    if (!fault_.ok() && !key_.empty()) fault_ = WithContext(key_, fault_);
    return fault_.ok();
  }

  Event& event_;
  rapidjson::Reader reader_;
  // A copy of the text, in which the reader replaces the escapes.
  std::string buffer_;
  std::string_view key_;
  // How many of each are open.
  int objects_ = 0;
  int arrays_ = 0;
  absl::Status fault_;
};

}  // namespace

absl::Status ForEachJsonEvent(const Bytes& text, Event& event,
                              const EventVisitor& visit) {
  EventParser parser(event);
  std::string_view rest = text.view();
  size_t released = 0;
  for (uint64_t number = 1; !rest.empty(); ++number) {
    released = text.ReleasePages(released, text.size() - rest.size());
    std::string_view line;
    std::tie(line, rest) = SplitOnce(rest, '\n');
    if (!HasOnly(line, " \t"))
      TOCO_RETURN_IF_ERROR(visit(number, parser.ParseRow(line), event));
  }
  return absl::OkStatus();
}

absl::Status AddJsonNumbers(std::string_view json, Event& event) {
  return EventParser(event).ParseNumbers(json);
}

}  // namespace toco_log
