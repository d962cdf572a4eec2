/* Takes over descriptor 2 of this process, and hands out what is written to it
 * as records. It needs nothing from TensorFlow, which may be loaded before or
 * after. */

#ifndef TOCO_CAPTURE_H_
#define TOCO_CAPTURE_H_

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size):
 * C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct toco_capture toco_capture;

typedef enum {
  TOCO_CAPTURE_UNKNOWN = 0, /* Text without a header. */
  TOCO_CAPTURE_INFO = 1,
  TOCO_CAPTURE_WARNING = 2,
  TOCO_CAPTURE_ERROR = 3,
  TOCO_CAPTURE_FATAL = 4
} toco_capture_severity;

/* No string is null, and each ends in a NUL. They hold any bytes, and are valid
 * until the next call of toco_capture_next or toco_capture_free. */
typedef struct {
  toco_capture_severity severity;
  int64_t unix_micros;
  const char* message;
  size_t message_size;
  const char* file;   /* Empty if it is not known. */
  uint32_t line;      /* 0 if it is not known. */
  uint64_t thread;    /* 0 if it is not known. */
  const char* logger; /* Python's logger, or Logcat's tag, or empty. */
} toco_capture_record;

typedef enum {
  TOCO_CAPTURE_ENDED = -1, /* Stopped, and no records are left. */
  TOCO_CAPTURE_TIMEOUT = 0,
  TOCO_CAPTURE_RECORD = 1
} toco_capture_result;

/* Returns null and sets errno if it fails: to EBUSY if a capture is running.
 *
 * When 8 MiB of records wait, writers are held back. If none is then taken for
 * five seconds, the oldest go to the real standard error. So do all that wait,
 * and the last ones that were taken, if the process aborts or crashes; and all
 * that wait if it exits. That holds until toco_capture_stop. */
toco_capture* toco_capture_start(void);

/* Waits up to `timeout_ms` for a record, or without end if that is negative.
 * Only one thread at a time may call it. */
toco_capture_result toco_capture_next(toco_capture* capture, int timeout_ms,
                                      toco_capture_record* record);

/* How many bytes at the start of the last record's message are known to belong
 * to it. Any further lines merely came next, and may be the program's errors:
 * if you hide the record, show those. Call it on the thread that took the
 * record. */
size_t toco_capture_own_size(const toco_capture* capture);

/* A descriptor for the real standard error, open until toco_capture_free. Write
 * records there: on descriptor 2 they would be captured again. */
int toco_capture_real_stderr(const toco_capture* capture);

/* Gives descriptor 2 back. All that was written before can still be taken. Any
 * thread may call it, and more than once. */
void toco_capture_stop(toco_capture* capture);

/* Stops, and writes the records that were not taken to the real standard error.
 * No other call may be running. Takes null too. */
void toco_capture_free(toco_capture* capture);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */

#endif /* TOCO_CAPTURE_H_ */
