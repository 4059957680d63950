package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** The id {@code bz2}: bzip2 streams. */
public final class Bz2 implements ChunkCodec {
  @Override
  public String id() {
    return "bz2";
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return (encoded, plain, into, scratch) ->
        Streams.decode(id(), Library::decoder, encoded, into, scratch);
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    int level = new Config(values).allowOnly("level").integer("level", 1, 1, 9);
    return new Compressor(
        Config.of(id(), "level", level),
        (bytes, plain, into, scratch) ->
            Streams.encode(output -> Library.encoder(output, level), bytes, into, scratch));
  }

  /** Apart, so that finding the codec loads none of the library's classes. */
  private static final class Library {
    static InputStream decoder(InputStream encoded) throws IOException {
      return new BZip2CompressorInputStream(encoded, /* decompressConcatenated= */ true);
    }

    static OutputStream encoder(OutputStream encoded, int level) throws IOException {
      return new BZip2CompressorOutputStream(encoded, level);
    }
  }
}
