package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.UnsupportedFeatureException;
import java.nio.ByteBuffer;

/** The codecs that Blosc2 registers as plug-ins. */
final class PlugInCodec {
  private static final int NDLZ = 32;

  private PlugInCodec() {}

  static String name(int id) {
    return switch (id) {
      case NDLZ -> "ndlz";
      case ZfpBlock.ACCURACY, ZfpBlock.PRECISION, ZfpBlock.RATE -> "zfp";
      case 36 -> "OpenHTJ2K";
      case 37 -> "Grok";
      case 38 -> "OpenZL";
      case 39 -> "J2K";
      case 40 -> "HTJ2K";
      default -> "unregistered";
    };
  }

  /** Fills the rest of one heap buffer from the rest of another. */
  static void decode(
      ChunkHeader header, ChunkContext context, ByteBuffer encoded, ByteBuffer decoded) {
    int id = header.extension().codecId();
    int meta = header.extension().codecMeta();
    switch (id) {
      case NDLZ -> Ndlz.decode(encoded, meta, decoded);
      case ZfpBlock.ACCURACY, ZfpBlock.PRECISION, ZfpBlock.RATE ->
          ZfpBlock.decode(header, context, encoded, decoded);
      default ->
          throw new UnsupportedFeatureException(
              "the Blosc2 chunk uses the codec plug-in "
                  + id
                  + " ("
                  + name(id)
                  + "), which is not supported");
    }
  }
}
