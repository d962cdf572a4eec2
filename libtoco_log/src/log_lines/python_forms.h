// The headers that programs commonly set up with Python's logging module.

#ifndef LIBTOCO_LOG_SRC_LOG_LINES_PYTHON_FORMS_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_PYTHON_FORMS_H_

#include "libtoco_log/src/log_lines/line_cursor.h"
#include "libtoco_log/src/log_lines/line_header.h"

namespace toco_log {

// "2026-12-26 07:15:51,983". It may have a "T", a point, no fraction or a zone.
bool TakeTimestamp(LineCursor& cursor, LineHeader& header);

// A time, then a level and any names in either order:
//   2026-12-26 07:15:51,983 ERROR root: text
//   2026-12-26 07:15:51,983 - train - ERROR - text
//   [2026-12-26 07:15:51,983] [error] text
bool TakeTimeFirstForm(LineCursor& cursor, LineHeader& header);

// A level before a time, or in brackets:
//   ERROR 2026-12-26 07:15:51,983 root: text
//   [warn] text
bool TakeLevelFirstForm(LineCursor& cursor, LineHeader& header);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_PYTHON_FORMS_H_
