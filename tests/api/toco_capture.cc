// Uses toco_log::toco_capture as the manual shows.

#include <toco_capture.h>

#include <cstdio>
#include <string_view>

#include "expect.h"

int main() {
  toco_capture* capture = toco_capture_start();
  Expect(capture != nullptr && toco_capture_real_stderr(capture) > 2);
  std::fputs("E a.cc:1] b\nmore\n", stderr);
  toco_capture_stop(capture);

  toco_capture_record record;
  Expect(toco_capture_next(capture, -1, &record) == TOCO_CAPTURE_RECORD);
  Expect(record.severity == TOCO_CAPTURE_ERROR && record.line == 1);
  Expect(std::string_view(record.message) == "b\nmore");
  Expect(toco_capture_own_size(capture) == 1);
  Expect(toco_capture_next(capture, -1, &record) == TOCO_CAPTURE_ENDED);
  toco_capture_free(capture);
}
