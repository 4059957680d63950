package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Map;

/** The id {@code delta}: the first value, then each value less the one before. */
public final class Delta implements ChunkCodec {
  private static final String ID = "delta";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return filter(new Config(config));
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    Config config = new Config(values).allowOnly("dtype", "astype");
    Filter filter = filter(config);
    if (filter.type.isFloat() != filter.stored.isFloat()) {
      throw config.wrong("astype", filter.type.isFloat() ? "a float type" : "an integer type");
    }
    return filter;
  }

  private static Filter filter(Config config) {
    NumberType type = NumberType.of(config, "dtype");
    return new Filter(type, NumberType.of(config, "astype", type));
  }

  private record Filter(NumberType type, NumberType stored) implements Decoder, ValueEncoder {
    @Override
    public Map<String, Object> config() {
      return Config.of(ID, "dtype", type.dtype(), "astype", stored.dtype());
    }

    @Override
    public boolean isLossy() {
      return type.isFloat();
    }

    @Override
    public boolean needsShape() {
      return true;
    }

    /** Integers wrap, so a delta of full width restores any bytes, whatever their real type. */
    @Override
    public boolean suits(ChunkFormat plain) {
      return (!isLossy() && stored.size() >= type.size()) || plain.dtype().equals(type.dtype());
    }

    @Override
    public ChunkFormat encodedFormat(ChunkFormat plain) {
      return plain.flattened(stored.element(), plain.size() / type.size());
    }

    @Override
    public void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      int count = NumberType.count(ID, bytes.remaining(), type.size());
      if (type.isFloat()) {
        subtractFloats(bytes, count, into);
      } else {
        subtractIntegers(bytes, count, into);
      }
    }

    private void subtractFloats(ByteBuffer bytes, int count, ByteBuffer into) {
      double previous = 0;
      for (int i = 0; i < count; i++) {
        double value = type.getDouble(bytes, i);
        double step = stored.round(type.round(value - previous));
        if (!Double.isFinite(step)) {
          throw new IllegalArgumentException(
              "delta cannot store " + value + ", which would spoil every value after it");
        }
        stored.putDouble(into, step);
        previous = value;
      }
    }

    private void subtractIntegers(ByteBuffer bytes, int count, ByteBuffer into) {
      long previous = 0;
      for (int i = 0; i < count; i++) {
        long value = type.bits(bytes, i);
        long step = type.wrap(value - previous);
        if (type.wrap(stored.wrap(step)) != step) {
          throw new IllegalArgumentException(
              "delta cannot store the step from "
                  + previous
                  + " to "
                  + value
                  + " as "
                  + stored.dtype());
        }
        stored.putBits(into, step);
        previous = value;
      }
    }

    @Override
    public void decode(ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      int count = NumberType.count(ID, encoded.remaining(), stored.size());
      if (type.isFloat()) {
        // NumPy adds in the wider of the two types. Negative zero keeps the first value's sign.
        int width = Math.max(type.size(), stored.isFloat() ? stored.size() : 2 * stored.size());
        double sum = -0.0;
        for (int i = 0; i < count; i++) {
          sum = NumberType.round(sum + stored.getDouble(encoded, i), width);
          type.putDouble(into, sum);
        }
      } else {
        long sum = 0;
        for (int i = 0; i < count; i++) {
          sum += stored.getLong(encoded, i);
          type.putBits(into, sum);
        }
      }
    }
  }
}
