package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import java.nio.ByteBuffer;
import java.util.Map;

/** The id {@code astype}: a cast to another type. Integers must survive it unchanged. */
public final class AsType implements ChunkCodec {
  private static final String ID = "astype";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return filter(new Config(config));
  }

  @Override
  public Encoder encoder(Map<String, Object> config) {
    return filter(new Config(config).allowOnly("encode_dtype", "decode_dtype"));
  }

  private static ElementFilter filter(Config config) {
    return new Filter(NumberType.of(config, "decode_dtype"), NumberType.of(config, "encode_dtype"));
  }

  private static final class Filter extends ElementFilter {
    Filter(NumberType type, NumberType stored) {
      super(
          Config.of(ID, "encode_dtype", stored.dtype(), "decode_dtype", type.dtype()),
          type,
          stored);
    }

    @Override
    public boolean isLossy() {
      return type.isFloat() && (!stored.isFloat() || stored.size() < type.size());
    }

    @Override
    boolean encode(ByteBuffer bytes, int index, ByteBuffer into) {
      if (type.isFloat()) {
        return stored.putIfInRange(into, type.getDouble(bytes, index));
      }
      long value = type.bits(bytes, index);
      if (stored.isFloat()) {
        double cast = stored.round(type.getDouble(bytes, index));
        stored.putDouble(into, cast);
        return type.isInRange(cast) && type.truncate(cast) == value;
      }
      stored.putBits(into, value);
      return stored.wrap(value) == value && (value >= 0 || type.signed() == stored.signed());
    }
  }
}
