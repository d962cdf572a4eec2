// The last event files of a folder, as far back as WriteEvents wrote them.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_EVENTS_EVENT_TAIL_H_
#define LIBTOCO_LOG_SRC_SUMMARY_EVENTS_EVENT_TAIL_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/base/bytes.h"

namespace toco_log {

struct OwnFile {
  std::string path;
  Bytes bytes;
  // The data of each record. The first is the version.
  std::vector<std::string_view> records;
  bool has_cut_tail = false;
};

// Reads the files on demand, newest first. The folder must stay locked.
class EventTail {
 public:
  // A record, and all that come after it in its file and in later files.
  struct Range {
    size_t file = 0;  // Counted from the end.
    size_t record = 0;

    // The first record of the range in the file `index`.
    size_t StartIn(size_t index) const { return index == file ? record : 1; }
  };

  // A file, and its size without the events that have moved. 0 if none is left.
  struct Cut {
    std::string path;
    uint64_t size = 0;
  };

  EventTail() = default;
  // `paths` is as ListEventFiles gives it. `access_mode` is R_OK or W_OK.
  EventTail(std::vector<std::string> paths, int access_mode)
      : paths_(std::move(paths)), access_mode_(access_mode) {}

  // The last event file, whichever program wrote it. Empty if there is no file.
  std::string last_path() const { return paths_.empty() ? "" : paths_.back(); }

  // Null if this file or a later one is another program's, lacks the access
  // mode, or has damage, which is left for `repair`.
  const OwnFile* FileFromEnd(size_t index);

  // Finds the events just before the last file, of which that file has copies:
  // the originals of a move that is not finished. The newest file comes first.
  std::vector<Cut> FindMovedEvents();

 private:
  std::optional<Range> FindCopiedRange();

  std::vector<std::string> paths_;
  int access_mode_ = 0;
  std::deque<OwnFile> files_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_EVENTS_EVENT_TAIL_H_
