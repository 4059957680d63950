package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.common.LibraryStream;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Runs a buffer through a library that offers streams. */
final class Streams {
  private static final int RUN_BYTES = 64 << 10;

  /** Puts an encoder in front of its output. */
  interface Encoder {
    OutputStream over(OutputStream encoded) throws IOException;
  }

  private Streams() {}

  static void decode(
      String format,
      LibraryStream.Decoder decoder,
      ByteBuffer encoded,
      ByteBuffer into,
      Scratch scratch) {
    byte[] run = scratch.heap(Streams.class, RUN_BYTES).array();
    try (InputStream decoded = LibraryStream.of(format, ByteSource.of(format, encoded), decoder)) {
      for (int count = decoded.read(run); count >= 0; count = decoded.read(run)) {
        into.put(run, 0, count);
      }
    } catch (IOException e) {
      throw Damage.in(format, Objects.requireNonNullElse(e.getMessage(), "it ends too soon"), e);
    }
  }

  static void encode(Encoder encoder, ByteBuffer bytes, ByteBuffer into, Scratch scratch) {
    byte[] run = scratch.heap(Streams.class, RUN_BYTES).array();
    try (OutputStream stream = encoder.over(new BufferOutput(into))) {
      while (bytes.hasRemaining()) {
        int count = Math.min(RUN_BYTES, bytes.remaining());
        bytes.get(run, 0, count);
        stream.write(run, 0, count);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class BufferOutput extends OutputStream {
    private final ByteBuffer into;

    BufferOutput(ByteBuffer into) {
      this.into = into;
    }

    @Override
    public void write(int value) {
      into.put((byte) value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      into.put(bytes, offset, length);
    }
  }
}
