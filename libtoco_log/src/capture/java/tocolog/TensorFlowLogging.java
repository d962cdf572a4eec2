package tocolog;

import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;

/**
 * Sends what native code writes to standard error, TensorFlow's log lines above all, to the SLF4J
 * loggers under {@code org.tensorflow.native}. What Java writes to {@code System.err} is left
 * alone.
 */
public final class TensorFlowLogging implements AutoCloseable {
  /** Set while a capture runs, so that a copy of this class in another loader starts none. */
  private static final String RUNNING = "tocolog.capture.running";

  private static final long PATIENCE_MILLIS = 5000;
  private static TensorFlowLogging installed;

  private final Thread pump = new Thread(this::deliver, "toco-capture");
  private final Thread shutdownHook = new Thread(this::close, "toco-capture-shutdown");
  private long handle;
  private volatile long delivered;

  private TensorFlowLogging() {}

  /**
   * Starts the capture, before or after TensorFlow is loaded. While one runs, this returns it.
   *
   * @throws IllegalStateException if SLF4J has no provider, so that the lines would be lost
   */
  public static TensorFlowLogging install() {
    // The literal is one object for all class loaders.
    synchronized (RUNNING) {
      if (System.getProperty(RUNNING) != null) {
        return installed != null ? installed : new TensorFlowLogging();
      }
      if (LoggerFactory.getILoggerFactory() instanceof NOPLoggerFactory) {
        throw new IllegalStateException("SLF4J has no provider; add one, such as logback-classic");
      }
      if (System.getenv("TF_CPP_VLOG_FILENAME") != null) {
        LoggerFactory.getLogger(TensorFlowLogging.class)
            .warn("TF_CPP_VLOG_FILENAME sends TensorFlow's lines to a file, past the capture");
      }
      NativeCapture.load();
      TensorFlowLogging logging = new TensorFlowLogging();
      Runtime.getRuntime().addShutdownHook(logging.shutdownHook);
      logging.handle = NativeCapture.start();
      logging.pump.setDaemon(true);
      logging.pump.start();
      System.setProperty(RUNNING, "true");
      installed = logging;
      return logging;
    }
  }

  /**
   * Gives standard error back, and returns once every record has been logged. It also runs when
   * the JVM exits. Closing twice is harmless.
   */
  @Override
  public void close() {
    synchronized (RUNNING) {
      if (installed == this) {
        installed = null;
        System.clearProperty(RUNNING);
        NativeCapture.stop(handle);
      }
    }
    if (Thread.currentThread() != pump) {
      awaitPump();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException expected) {
      // The JVM is exiting.
    }
  }

  /** Gives up on an appender that is stuck, as one that has called System.exit is. */
  private void awaitPump() {
    boolean interrupted = false;
    for (long before = -1; pump.isAlive() && delivered != before;) {
      before = delivered;
      try {
        pump.join(PATIENCE_MILLIS);
      } catch (InterruptedException error) {
        interrupted = true;
        before = -1;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void deliver() {
    try {
      for (NativeRecord record; (record = NativeCapture.next(handle)) != null; delivered++) {
        try {
          RecordLogger.log(record);
        } catch (RuntimeException | LinkageError | AssertionError error) {
          System.err.println(record.message + " [not logged: " + error + "]");
        }
      }
    } finally {
      // After an error of the JVM, the rest goes to standard error.
      close();
      NativeCapture.free(handle);
    }
  }
}
