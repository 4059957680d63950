package io.github.asdf4j.compression.internal.common;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.internal.io.SourceStream;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Another library's decoder, whose failures become ours. */
public final class LibraryStream extends InputStream {
  /** Puts a decoder in front of encoded bytes. */
  public interface Decoder {
    InputStream over(InputStream encoded) throws IOException;
  }

  private final String format;
  private final ByteSource payload;
  private final Decoder decoder;
  private final Predicate<IOException> isMemoryLimit;
  private @Nullable InputStream decoded;

  private LibraryStream(
      String format, ByteSource payload, Decoder decoder, Predicate<IOException> isMemoryLimit) {
    this.format = format;
    this.payload = payload;
    this.decoder = decoder;
    this.isMemoryLimit = isMemoryLimit;
  }

  /**
   * Decodes a payload from its start.
   *
   * @param isMemoryLimit tells the library's refusal to use more memory from damage
   */
  public static Pieces.StreamOpener opener(
      String format, ByteSource payload, Decoder decoder, Predicate<IOException> isMemoryLimit) {
    return () -> new LibraryStream(format, payload, decoder, isMemoryLimit);
  }

  /** Decodes with a library that has no limit on memory. */
  public static InputStream of(String format, ByteSource payload, Decoder decoder) {
    return new LibraryStream(format, payload, decoder, failure -> false);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    try {
      if (decoded == null) {
        decoded = decoder.over(new SourceStream(payload));
      }
      return decoded.read(into, offset, length);
    } catch (IOException e) {
      if (isMemoryLimit.test(e)) {
        throw new LimitExceededException(
            "the " + format + " data asks for a larger window than is allowed: " + e.getMessage());
      }
      throw e;
    } catch (AsdfException | IllegalStateException e) {
      // The second kind is a read from a closed file, which is the caller's mistake.
      throw e;
    } catch (RuntimeException e) {
      throw Damage.in(format, "it cannot be decoded", e);
    } catch (OutOfMemoryError e) {
      throw new LimitExceededException(
          "there is not enough memory for the window of the "
              + format
              + " data; raise Java's -Xmx");
    }
  }

  @Override
  public void close() throws IOException {
    if (decoded != null) {
      decoded.close();
    }
  }
}
