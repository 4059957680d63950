package io.github.asdf4j.spi;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.internal.io.BufferSource;
import io.github.asdf4j.internal.io.FileSource;
import io.github.asdf4j.internal.io.RangeSource;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Bytes that are read by position. There is no cursor, and any number of threads may read. */
public interface ByteSource extends AutoCloseable {
  /** Opens a file, on any file system. */
  static ByteSource of(Path path) {
    return FileSource.open(path);
  }

  /** Views the remaining bytes of a buffer, which must not change while the source is in use. */
  static ByteSource of(String name, ByteBuffer bytes) {
    return new BufferSource(name, bytes);
  }

  /** What messages call this source. */
  String name();

  /** The number of bytes. */
  long size();

  /**
   * Fills the rest of {@code into} from {@code offset}, and moves its position to its limit.
   *
   * @throws DamagedFileException if the source ends first
   * @throws AsdfIoException if the storage fails
   */
  void read(long offset, ByteBuffer into);

  /** Reads into a new big-endian heap buffer, after checking that the source has that much. */
  default ByteBuffer read(long offset, int length) {
    RangeSource.check(this, offset, length);
    ByteBuffer bytes = ByteBuffer.allocate(length);
    read(offset, bytes);
    return bytes.flip();
  }

  /** A view of a part, which refuses reads outside it. Closing the view does nothing. */
  default ByteSource range(long offset, long length) {
    return new RangeSource(this, offset, length);
  }

  @Override
  default void close() {}
}
