package io.github.asdf4j.compression.internal.bzip2;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** The library's streams. Apart, so that finding a codec loads none of the library's classes. */
public final class Bzip2Streams {
  private static final int MAGIC_BYTES = 3;

  private Bzip2Streams() {}

  public static InputStream decoder(InputStream encoded) throws IOException {
    return new Joined(new BufferedInputStream(encoded));
  }

  public static OutputStream encoder(OutputStream encoded, int level) throws IOException {
    return new BZip2CompressorOutputStream(encoded, level);
  }

  /** Streams that follow each other. What comes after the last is ignored, as Python does. */
  private static final class Joined extends FilterInputStream {
    private final BufferedInputStream encoded;

    Joined(BufferedInputStream encoded) throws IOException {
      super(new BZip2CompressorInputStream(encoded));
      this.encoded = encoded;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = in.read(into, offset, length);
      while (count < 0 && hasNext()) {
        in = new BZip2CompressorInputStream(encoded);
        count = in.read(into, offset, length);
      }
      return count;
    }

    private boolean hasNext() throws IOException {
      encoded.mark(MAGIC_BYTES);
      byte[] magic = encoded.readNBytes(MAGIC_BYTES);
      encoded.reset();
      return BZip2CompressorInputStream.matches(magic, magic.length);
    }
  }
}
