package io.github.asdf4j.compression.internal.zlib;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Decodes whole zlib streams in memory. For one thread at a time. */
public final class ZlibDecoder implements AutoCloseable {
  private static final String FORMAT = "zlib";

  private final Inflater inflater = new Inflater();

  private ZlibDecoder() {}

  /** The decoder that a scratch keeps. */
  public static ZlibDecoder of(Scratch scratch) {
    return scratch.state(ZlibDecoder.class, ZlibDecoder::new);
  }

  /** Fills the rest of one buffer from the rest of another. */
  public void decode(ByteBuffer encoded, ByteBuffer decoded) {
    try {
      inflater.setInput(encoded.slice());
      inflater.inflate(decoded.slice());
      if (!inflater.finished()) {
        // Full output can stop the inflater short of the checksum.
        inflater.inflate(new byte[1]);
      }
      if (!inflater.finished()) {
        throw Damage.in(FORMAT, "it does not end after " + decoded.remaining() + " decoded bytes");
      }
      Damage.checkSize(FORMAT, inflater.getBytesWritten(), decoded.remaining());
    } catch (DataFormatException e) {
      throw Damage.in(FORMAT, e.getMessage(), e);
    } finally {
      inflater.reset();
    }
  }

  @Override
  public void close() {
    inflater.end();
  }
}
