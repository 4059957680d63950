package io.github.asdf4j.compression.internal.bzip2;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** The library's streams. Apart, so that finding a codec loads none of the library's classes. */
public final class Bzip2Streams {
  private Bzip2Streams() {}

  public static InputStream decoder(InputStream encoded) throws IOException {
    return new BZip2CompressorInputStream(encoded, /* decompressConcatenated= */ true);
  }

  public static OutputStream encoder(OutputStream encoded, int level) throws IOException {
    return new BZip2CompressorOutputStream(encoded, level);
  }
}
