package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import java.nio.ByteBuffer;
import java.util.Map;

/** The id {@code fixedscaleoffset}: stores {@code (x - offset) * scale}, rounded half to even. */
public final class FixedScaleOffset implements ChunkCodec {
  private static final String ID = "fixedscaleoffset";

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
    return filter(new Config(config).allowOnly("offset", "scale", "dtype", "astype"));
  }

  private static ElementFilter filter(Config config) {
    Number scale = config.number("scale");
    if (scale.doubleValue() == 0) {
      throw config.wrong("scale", "a number other than 0");
    }
    NumberType type = NumberType.of(config, "dtype");
    return new Filter(config.number("offset"), scale, type, NumberType.of(config, "astype", type));
  }

  /** As in NumPy, every operand and result is rounded to the float type of the input. */
  private static final class Filter extends ElementFilter {
    private final double offset;
    private final double scale;

    Filter(Number offset, Number scale, NumberType type, NumberType stored) {
      super(
          Config.of(
              ID,
              "offset",
              offset,
              "scale",
              scale,
              "dtype",
              type.dtype(),
              "astype",
              stored.dtype()),
          type,
          stored);
      this.offset = offset.doubleValue();
      this.scale = scale.doubleValue();
    }

    @Override
    boolean encode(ByteBuffer bytes, int index, ByteBuffer into) {
      double value = type.getDouble(bytes, index);
      double scaled =
          Math.rint(type.round(type.round(value - type.round(offset)) * type.round(scale)));
      return (!Double.isFinite(value) || comesBack(scaled)) && stored.putIfInRange(into, scaled);
    }

    private boolean comesBack(double scaled) {
      double restored = restore(stored.round(scaled));
      return Double.isFinite(restored) && type.isInRange(restored);
    }

    private double restore(double scaled) {
      return stored.round(stored.round(scaled / stored.round(scale)) + stored.round(offset));
    }

    @Override
    void decode(ByteBuffer encoded, int index, ByteBuffer into) {
      type.putDouble(into, restore(stored.getDouble(encoded, index)));
    }
  }
}
