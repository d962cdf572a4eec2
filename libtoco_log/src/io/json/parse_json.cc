#include "libtoco_log/src/io/json/parse_json.h"

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/text_lines.h"

namespace toco_log {
namespace {

// Finds what is wrong with a text before a tree is built. The parser's own
// callback would take quadratic time over a list of objects.
class JsonChecker : public nlohmann::json_sax<Json> {
 public:
  const absl::Status& status() const { return status_; }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/,
                    const string_t& /*text*/) override {
    return true;
  }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Enter(); }
  bool end_object() override { return Leave(); }
  bool start_array(size_t /*size*/) override { return Enter(); }
  bool end_array() override { return Leave(); }

  bool key(string_t& key) override {
    if (!keys_.back().insert(key).second)
      status_ = InvalidError("the key {} comes twice", Json(key).dump());
    return status_.ok();
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    // The message starts with nlohmann's error code and ends with the input.
    const std::string_view cause = SplitOnce(error.what(), ' ').second;
    status_ = InvalidError("not valid JSON: {}",
                           cause.substr(0, cause.find("; last read")));
    return false;
  }

 private:
  bool Enter() {
    constexpr size_t kMaxNesting = 64;
    keys_.emplace_back();
    if (keys_.size() > kMaxNesting)
      status_ = LimitError("JSON is nested past the limit of {}", kMaxNesting);
    return status_.ok();
  }

  bool Leave() {
    keys_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys_;  // The keys seen at each depth.
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Json> ParseJson(std::string_view text) {
  TOCO_RETURN_IF_ERROR(EnsureNoNulBytes(text));
  JsonChecker checker;
  Json::sax_parse(text, &checker);
  TOCO_RETURN_IF_ERROR(checker.status());
  return Json::parse(text);
}

}  // namespace toco_log
