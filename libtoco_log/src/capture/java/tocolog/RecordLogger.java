package tocolog;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.MarkerFactory;

/** Turns a record into a call of SLF4J. */
final class RecordLogger {
  private static final String ROOT = "org.tensorflow.native";
  private static final String UNKNOWN = ROOT + ".stderr";

  private RecordLogger() {}

  static void log(NativeRecord record) {
    Logger logger = LoggerFactory.getLogger(loggerName(record));
    if (!record.followingLines.isEmpty() && !isEnabled(logger, record.severity)) {
      LoggerFactory.getLogger(UNKNOWN).warn(record.followingLines);
      return;
    }
    if (!record.file.isEmpty()) {
      MDC.put("file", record.file);
      MDC.put("line", Integer.toUnsignedString(record.line));
    }
    if (record.thread != 0) {
      MDC.put("thread", Long.toUnsignedString(record.thread));
    }
    try {
      switch (record.severity) {
        case INFO:
          logger.info(record.message);
          break;
        case ERROR:
          logger.error(record.message);
          break;
        case FATAL:
          logger.error(MarkerFactory.getMarker("FATAL"), record.message);
          break;
        default:
          logger.warn(record.message);
      }
    } finally {
      MDC.clear();
    }
  }

  private static boolean isEnabled(Logger logger, NativeRecord.Severity severity) {
    switch (severity) {
      case INFO:
        return logger.isInfoEnabled();
      case ERROR:
      case FATAL:
        return logger.isErrorEnabled();
      default:
        return logger.isWarnEnabled();
    }
  }

  /** Without the file's folders, which only some forms of line have. */
  private static String loggerName(NativeRecord record) {
    if (record.severity == NativeRecord.Severity.UNKNOWN) {
      return UNKNOWN;
    }
    String file = record.file;
    String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    if (name.contains(".")) {
      name = name.substring(0, name.indexOf('.'));
    }
    if (name.isEmpty()) {
      name = record.logger;
    }
    return name.isEmpty() ? ROOT : ROOT + "." + name;
  }
}
