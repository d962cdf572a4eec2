package tocolog;

import java.nio.charset.StandardCharsets;

/** A toco_capture_record. Empty strings and zeros stand for what is not known. */
final class NativeRecord {
  /** In the order of toco_capture_severity. */
  enum Severity {
    UNKNOWN,
    INFO,
    WARNING,
    ERROR,
    FATAL,
  }

  final Severity severity;
  final String message;
  /** The last lines of the message, which merely came next and may be the program's errors. */
  final String followingLines;
  final String file;
  final int line;
  final long thread;
  final String logger;

  /** Takes bytes, since JNI's own strings cannot hold invalid UTF-8. */
  NativeRecord(int severity, byte[] message, int ownSize, byte[] file, int line, long thread,
      byte[] logger) {
    this.severity = Severity.values()[severity];
    this.message = new String(message, StandardCharsets.UTF_8);
    int start = ownSize < message.length && message[ownSize] == '\n' ? ownSize + 1 : ownSize;
    followingLines = new String(message, start, message.length - start, StandardCharsets.UTF_8);
    this.file = new String(file, StandardCharsets.UTF_8);
    this.line = line;
    this.thread = thread;
    this.logger = new String(logger, StandardCharsets.UTF_8);
  }
}
