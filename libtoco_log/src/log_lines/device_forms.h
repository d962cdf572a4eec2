// The headers of firmware, drivers and app frameworks.

#ifndef LIBTOCO_LOG_SRC_LOG_LINES_DEVICE_FORMS_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_DEVICE_FORMS_H_

#include "libtoco_log/src/log_lines/line_cursor.h"
#include "libtoco_log/src/log_lines/line_header.h"

namespace toco_log {

// ESP-IDF's "E (29) boot: ", and VeriSilicon's "E [graph.c:setup:474]".
bool TakeLetterForm(LineCursor& cursor, LineHeader& header);

// ESPHome's "[17:40:44][E][wake_word:057]: ". The clock is optional.
bool TakeEspHomeForm(LineCursor& cursor, LineHeader& header);

// "[00:00:01.234,567] <err> module: ". Its time counts from the start.
bool TakeZephyrForm(LineCursor& cursor, LineHeader& header);

// Flutter's and Chromium's "[ERROR:path/state.cc(186)] ".
bool TakeFlutterForm(LineCursor& cursor, LineHeader& header);

// Ultralytics's "WARNING" or "ERROR", and then its sign.
bool TakeUltralyticsForm(LineCursor& cursor, LineHeader& header);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_DEVICE_FORMS_H_
