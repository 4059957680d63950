package io.github.asdf4j.compression.internal.common;

import io.github.asdf4j.DamagedFileException;
import java.nio.ByteBuffer;

/** The checked steps that LZ formats are made of: a byte of input, literals, and a match. */
public final class LzCursor {
  private final String format;
  private final byte[] input;
  private final int inputEnd;
  private final byte[] output;
  private final int outputStart;
  private final int outputEnd;
  private int read;
  private int written;

  /** Works on the remaining bytes of two heap buffers, and leaves their positions alone. */
  public LzCursor(String format, ByteBuffer encoded, ByteBuffer decoded) {
    this.format = format;
    this.input = encoded.array();
    this.read = encoded.arrayOffset() + encoded.position();
    this.inputEnd = read + encoded.remaining();
    this.output = decoded.array();
    this.outputStart = decoded.arrayOffset() + decoded.position();
    this.outputEnd = outputStart + decoded.remaining();
    this.written = outputStart;
  }

  public boolean hasInput() {
    return read < inputEnd;
  }

  /** Takes one unsigned byte of input. */
  public int next() {
    if (read >= inputEnd) {
      throw Damage.in(format, "it ends too soon");
    }
    return input[read++] & 0xFF;
  }

  /** Copies bytes from the input. */
  public void literals(long count) {
    if (count > inputEnd - read || count > outputEnd - written) {
      throw Damage.in(format, "a run of literals passes the end");
    }
    System.arraycopy(input, read, output, written, (int) count);
    read += (int) count;
    written += (int) count;
  }

  /** Repeats earlier output, which may overlap the bytes being written. */
  public void match(long distance, long length) {
    if (distance < 1 || distance > written - outputStart || length > outputEnd - written) {
      throw badMatch(distance, length);
    }
    int source = written - (int) distance;
    int end = written + (int) length;
    while (written < end) {
      // Each copy doubles the part of a repeating pattern that the next can use.
      int count = Math.min(end - written, written - source);
      System.arraycopy(output, source, output, written, count);
      written += count;
    }
  }

  private DamagedFileException badMatch(long distance, long length) {
    return Damage.in(
        format,
        "a match of "
            + length
            + " bytes at distance "
            + distance
            + " does not fit at byte "
            + (written - outputStart));
  }

  /** Checks that the output is full. */
  public void finish() {
    Damage.checkSize(format, written - outputStart, outputEnd - outputStart);
  }
}
