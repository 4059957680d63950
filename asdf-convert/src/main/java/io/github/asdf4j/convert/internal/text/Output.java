package io.github.asdf4j.convert.internal.text;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Buffered UTF-8 text and raw bytes. A failure to write is an {@link UncheckedIOException}. */
public final class Output extends OutputStream {
  private static final int BUFFER_SIZE = 1 << 16;

  private final OutputStream stream;
  private final StringBuilder pending = new StringBuilder();

  public Output(OutputStream stream) {
    this.stream = stream;
  }

  /** Writes text as it is. Text from a file must have had its control characters escaped. */
  public void print(String text) {
    pending.append(text);
    if (pending.length() >= BUFFER_SIZE) {
      flush();
    }
  }

  /** Writes text as it is, and ends the line. */
  public void line(String text) {
    print(text);
    print("\n");
  }

  /** Writes the rest of a buffer. */
  public void write(ByteBuffer bytes) {
    flush();
    byte[] part = new byte[Math.min(bytes.remaining(), BUFFER_SIZE)];
    while (bytes.hasRemaining()) {
      int length = Math.min(bytes.remaining(), part.length);
      bytes.get(part, 0, length);
      send(part, length);
    }
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    write(ByteBuffer.wrap(bytes, from, length));
  }

  @Override
  public void flush() {
    if (!pending.isEmpty()) {
      byte[] bytes = pending.toString().getBytes(StandardCharsets.UTF_8);
      pending.setLength(0);
      send(bytes, bytes.length);
    }
  }

  private void send(byte[] bytes, int length) {
    try {
      stream.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
