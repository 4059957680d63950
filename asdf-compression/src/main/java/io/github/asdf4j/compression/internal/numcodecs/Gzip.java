package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** The id {@code gzip}: a gzip file, written without a time stamp. */
public final class Gzip implements ChunkCodec {
  @Override
  public String id() {
    return "gzip";
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return (encoded, plain, into, scratch) ->
        Streams.decode(id(), Library::decoder, encoded, into, scratch);
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    int level = new Config(values).allowOnly("level").integer("level", 1, -1, 9);
    return new Compressor(
        Config.of(id(), "level", level),
        (bytes, plain, into, scratch) ->
            Streams.encode(output -> Library.encoder(output, level), bytes, into, scratch));
  }

  /** Apart, so that finding the codec loads none of the library's classes. */
  private static final class Library {
    static InputStream decoder(InputStream encoded) throws IOException {
      return GzipCompressorInputStream.builder()
          .setInputStream(encoded)
          .setDecompressConcatenated(true)
          .get();
    }

    static OutputStream encoder(OutputStream encoded, int level) throws IOException {
      GzipParameters parameters = new GzipParameters();
      parameters.setCompressionLevel(level);
      return new GzipCompressorOutputStream(encoded, parameters);
    }
  }
}
