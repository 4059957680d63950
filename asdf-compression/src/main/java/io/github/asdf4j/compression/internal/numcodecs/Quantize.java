package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import java.nio.ByteBuffer;
import java.util.Map;

/** The id {@code quantize}: rounds floats to the binary place that keeps some decimal digits. */
public final class Quantize implements ChunkCodec {
  private static final String ID = "quantize";
  private static final int MOST_DIGITS = 307;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return filter(new Config(config), 0);
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    Config config = new Config(values).allowOnly("digits", "dtype", "astype");
    return filter(config, config.integer("digits", -MOST_DIGITS, MOST_DIGITS));
  }

  private static ElementFilter filter(Config config, int digits) {
    NumberType type = NumberType.of(config, "dtype");
    NumberType stored = NumberType.of(config, "astype", type);
    if (!type.isFloat() || !stored.isFloat()) {
      throw config.wrong(type.isFloat() ? "astype" : "dtype", "a float type");
    }
    return new Filter(digits, type, stored);
  }

  private static final class Filter extends ElementFilter {
    private final double scale;

    Filter(int digits, NumberType type, NumberType stored) {
      super(
          Config.of(ID, "digits", digits, "dtype", type.dtype(), "astype", stored.dtype()),
          type,
          stored);
      scale = Math.scalb(1.0, (int) Math.ceil(digits * Math.log(10) / Math.log(2)));
    }

    @Override
    boolean encode(ByteBuffer bytes, int index, ByteBuffer into) {
      double value = type.getDouble(bytes, index);
      double rounded = type.round(Math.rint(value * scale) / scale);
      return stored.putIfInRange(into, Double.isFinite(rounded) ? rounded : value);
    }
  }
}
