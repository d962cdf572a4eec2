// This folder reads CSV and lists of numbers as people save them.

#ifndef LIBTOCO_LOG_SRC_TABLES_NUMBER_READER_H_
#define LIBTOCO_LOG_SRC_TABLES_NUMBER_READER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/tables/number_options.h"

namespace toco_log {

// Reads numbers as people, programs and spreadsheets write them, from a text
// that comes in chunks. An error names the line.
class NumberReader {
 public:
  explicit NumberReader(NumberTextOptions options);
  NumberReader(const NumberReader& other);
  NumberReader& operator=(const NumberReader& other);
  ~NumberReader();

  // Both append to `numbers`. Call Finish once, at the end. An ambiguous
  // number comes only when a later one has shown the decimal mark.
  absl::Status Feed(std::string_view chunk, std::vector<double>& numbers);
  absl::Status Finish(std::vector<double>& numbers);

  // Warnings about input that was skipped or is doubtful, one sentence each.
  std::vector<std::string> Warnings() const;

 private:
  class Parser;

  std::unique_ptr<Parser> parser_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TABLES_NUMBER_READER_H_
