package io.github.asdf4j.compression.internal.zstd;

import com.github.luben.zstd.util.Native;
import io.github.asdf4j.AsdfIoException;
import java.io.IOException;

/** The machine code of zstd-jni, which it unpacks into the temporary folder. */
final class NativeLibrary {
  private NativeLibrary() {}

  /** Comes before any other use of zstd-jni, whose classes would fail with an {@link Error}. */
  static void load() {
    try {
      Native.load();
    } catch (LinkageError e) {
      throw new AsdfIoException(
          "zstd needs the native library of zstd-jni, which did not load (java.io.tmpdir must be"
              + " writable and allow programs to run)",
          new IOException(e.toString().lines().findFirst().orElse(""), e));
    }
  }
}
