package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.compression.zfp.Zfp;
import io.github.asdf4j.compression.zfp.ZfpMode;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/** The id {@code zfpy}: one zfp stream with its full header. */
public final class Zfpy implements ChunkCodec {
  public static final String ID = "zfpy";
  private static final Map<String, Kind> KINDS =
      Map.of("<i4", Kind.INT32, "<i8", Kind.INT64, "<f4", Kind.FLOAT32, "<f8", Kind.FLOAT64);
  private static final int MAX_RANK = 4;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return new Reader();
  }

  @Override
  public Encoder encoder(Map<String, Object> config) {
    return new Writer(ZfpSettings.of(config));
  }

  @Override
  public String describe(Map<String, Object> config) {
    try {
      return "zfp " + ZfpSettings.of(config).mode();
    } catch (IllegalArgumentException e) {
      return "zfp";
    }
  }

  /** Thin chunks are padded to whole blocks, so they can grow far more than by a sixth. */
  private static ChunkFormat bound(ChunkFormat plain) {
    if (!fits(plain)) {
      return plain.compressed();
    }
    long values = Arrays.stream(plain.shape()).reduce(1, (a, n) -> a * ((n + 3) / 4 * 4));
    return ChunkFormat.of("<f8", values).compressed();
  }

  private static boolean fits(ChunkFormat plain) {
    int rank = plain.shape().length;
    return KINDS.containsKey(plain.dtype()) && rank >= 1 && rank <= MAX_RANK;
  }

  private static final class Reader implements Decoder {
    @Override
    public ChunkFormat encodedFormat(ChunkFormat plain) {
      return bound(plain);
    }

    @Override
    public void decode(ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      Zfp stream = Zfp.readHeader(encoded, Zfp.Order.C);
      Kind kind = stream.type();
      long width = kind == Kind.INT32 || kind == Kind.FLOAT32 ? Integer.BYTES : Long.BYTES;
      long size = Arrays.stream(stream.shape()).reduce(width, (a, n) -> a * n);
      if (KINDS.getOrDefault(plain.dtype(), kind) != kind) {
        throw Damage.in("zfp", "it holds " + stream + ", but " + plain.dtype() + " is expected");
      } else if (size > into.remaining()) {
        Damage.checkSize("zfp", size, into.remaining());
      }
      stream.decode(encoded, into.slice(0, (int) size).order(into.order()));
      into.position((int) size);
    }
  }

  private record Writer(ZfpSettings settings) implements ValueEncoder {
    @Override
    public Map<String, Object> config() {
      return settings.config();
    }

    @Override
    public boolean isLossy() {
      return !settings.mode().equals(ZfpMode.reversible());
    }

    @Override
    public boolean needsShape() {
      return true;
    }

    @Override
    public boolean suits(ChunkFormat plain) {
      return fits(plain);
    }

    @Override
    public ChunkFormat encodedFormat(ChunkFormat plain) {
      return bound(plain);
    }

    /** Each stream states its own mode, so a chunk that misses the accuracy is stored exactly. */
    @Override
    public void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      Kind kind = Objects.requireNonNull(KINDS.get(plain.dtype()));
      Zfp zfp = Zfp.of(kind, settings.mode(), Zfp.Order.C, plain.shape());
      int length = zfp.encode(bytes, into);
      if (settings.mode().tolerance().isPresent()) {
        ByteBuffer decoded = scratch.direct(Writer.class, plain.size());
        zfp.decode(into.slice(0, length), decoded);
        if (!isWithin(settings.mode().tolerance().getAsDouble(), kind, bytes, decoded)) {
          length =
              Zfp.of(kind, ZfpMode.reversible(), Zfp.Order.C, plain.shape()).encode(bytes, into);
        }
      }
      into.position(length);
    }
  }

  /** A rounded difference that equals the tolerance could be above it, so it counts as a miss. */
  public static boolean isWithin(double tolerance, Kind kind, ByteBuffer one, ByteBuffer other) {
    int width = kind == Kind.INT32 || kind == Kind.FLOAT32 ? Integer.BYTES : Long.BYTES;
    for (int at = 0; at < one.limit(); at += width) {
      double error =
          switch (kind) {
            case FLOAT32 -> (double) one.getFloat(at) - other.getFloat(at);
            case FLOAT64 -> one.getDouble(at) - other.getDouble(at);
            case INT32 -> (double) one.getInt(at) - other.getInt(at);
            default -> distance(one.getLong(at), other.getLong(at));
          };
      if (!(Math.abs(error) < tolerance) && error != 0) {
        return false;
      }
    }
    return true;
  }

  private static double distance(long one, long other) {
    long distance = Math.max(one, other) - Math.min(one, other);
    return distance < 0 ? Double.POSITIVE_INFINITY : (double) distance;
  }
}
