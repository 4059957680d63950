package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.zfp.Zfp;
import io.github.asdf4j.compression.zfp.ZfpMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The zfp plug-ins: a block of a b2nd array as a stream without a header. */
final class ZfpBlock {
  static final int ACCURACY = 33;
  static final int PRECISION = 34;
  static final int RATE = 35;

  private static final String FORMAT = "zfp";
  private static final int MAX_PRECISION = 64;

  private ZfpBlock() {}

  static void decode(
      ChunkHeader header, ChunkContext context, ByteBuffer encoded, ByteBuffer decoded) {
    int width = context.typeSize(header);
    long[] shape = context.blockShape(FORMAT, width, decoded.remaining());
    if (width != Float.BYTES && width != Double.BYTES) {
      throw Damage.in(FORMAT, "its values have " + width + " bytes, not 4 or 8");
    }
    int meta = header.extension().codecMeta();
    Zfp stream;
    try {
      ZfpMode mode =
          switch (header.extension().codecId()) {
            case ACCURACY -> ZfpMode.accuracy(Math.pow(10, (byte) meta));
            case PRECISION ->
                ZfpMode.precision(Math.min(MAX_PRECISION, meta + 2 * shape.length + 3));
            default -> ZfpMode.rate(meta / 100.0 * width * Byte.SIZE);
          };
      Datatype.Kind kind = width == Float.BYTES ? Datatype.Kind.FLOAT32 : Datatype.Kind.FLOAT64;
      stream = Zfp.of(kind, mode, Zfp.Order.C, shape).withoutHeader();
    } catch (IllegalArgumentException e) {
      throw Damage.in(FORMAT, e.getMessage(), e);
    }
    stream.decode(encoded, decoded.slice().order(ByteOrder.LITTLE_ENDIAN));
  }
}
