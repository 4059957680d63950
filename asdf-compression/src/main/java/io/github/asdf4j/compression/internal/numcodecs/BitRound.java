package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;

/** The id {@code bitround}: rounds floats to fewer bits of mantissa, half to even. */
public final class BitRound implements ChunkCodec {
  private static final String ID = "bitround";
  private static final Map<String, Integer> MANTISSA_BITS = Map.of("<f2", 10, "<f4", 23, "<f8", 52);

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return new Filter(new Config(config).integer("keepbits", 0, 0, Integer.MAX_VALUE));
  }

  @Override
  public Encoder encoder(Map<String, Object> config) {
    return new Filter(new Config(config).allowOnly("keepbits").integer("keepbits", 0, 52));
  }

  private record Filter(int keepBits) implements Decoder, ValueEncoder {
    @Override
    public Map<String, Object> config() {
      return Config.of(ID, "keepbits", keepBits);
    }

    @Override
    public boolean isLossy() {
      return true;
    }

    @Override
    public boolean suits(ChunkFormat plain) {
      return keepBits <= MANTISSA_BITS.getOrDefault(plain.dtype(), -1);
    }

    @Override
    public ChunkFormat encodedFormat(ChunkFormat plain) {
      return plain;
    }

    @Override
    public void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      int size = plain.itemSize();
      NumberType type = new NumberType(plain, size, false, false, false);
      int mantissa = Objects.requireNonNull(MANTISSA_BITS.get(plain.dtype()));
      int dropped = mantissa - keepBits;
      if (dropped == 0) {
        into.put(bytes);
        return;
      }
      long exponent = (-1L >>> (Long.SIZE + 1 - Byte.SIZE * size)) & (-1L << mantissa);
      for (int i = 0; i < bytes.remaining() / size; i++) {
        long bits = type.bits(bytes, i);
        long rounded =
            (bits + (1L << (dropped - 1)) - 1 + ((bits >>> dropped) & 1)) & (-1L << dropped);
        // Rounding could turn a NaN into a number, or the largest numbers into infinity.
        boolean special = (bits & exponent) == exponent || (rounded & exponent) == exponent;
        type.putBits(into, special ? bits : rounded);
      }
    }

    @Override
    public void decode(ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      into.put(encoded);
    }
  }
}
