package tocolog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The C API of toco_capture.h, from the native library in this jar. */
final class NativeCapture {
  private static final String LIBRARY = "libtoco_capture_jni.so";
  private static boolean loaded;

  private NativeCapture() {}

  /** Unpacks the library into a private folder in java.io.tmpdir, and loads it. */
  static synchronized void load() {
    if (loaded) {
      return;
    }
    String platform = System.getProperty("os.name").toLowerCase(Locale.ROOT) + "-"
        + System.getProperty("os.arch");
    try (InputStream packed = NativeCapture.class.getResourceAsStream(platform + "/" + LIBRARY)) {
      if (packed == null) {
        throw new UnsupportedOperationException("this jar has no native library for " + platform);
      }
      Path folder = Files.createTempDirectory("toco-capture");
      Path library = folder.resolve(LIBRARY);
      try {
        Files.copy(packed, library);
        System.load(library.toAbsolutePath().toString());
        loaded = true;
      } finally {
        Files.deleteIfExists(library);
        Files.delete(folder);
      }
    } catch (IOException error) {
      throw new UncheckedIOException("cannot unpack " + LIBRARY + " into java.io.tmpdir", error);
    }
  }

  /** Also points Java's own standard error past the capture. */
  static native long start();

  /** Waits for a record. Null once the capture has been stopped and all have been taken. */
  static native NativeRecord next(long handle);

  static native void stop(long handle);

  static native void free(long handle);
}
