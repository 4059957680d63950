package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.lz4.Lz4Block;
import io.github.asdf4j.compression.spi.ChunkCodec;
import java.util.Map;

/** The id {@code lz4}: the decoded size as a little-endian u32, then one raw LZ4 block. */
public final class Lz4 implements ChunkCodec {
  @Override
  public String id() {
    return "lz4";
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return (encoded, plain, into, scratch) -> {
      if (encoded.remaining() <= Integer.BYTES) {
        throw Damage.in(id(), "it ends too soon");
      }
      long size = Integer.toUnsignedLong(encoded.getInt());
      if (size > into.remaining()) {
        Damage.checkSize(id(), size, into.remaining());
      }
      Lz4Block.decode(encoded, into.slice(0, (int) size));
      into.position((int) size);
    };
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    // The library has one speed, and the header says what was done.
    new Config(values)
        .allowOnly("acceleration")
        .integer("acceleration", 1, Integer.MIN_VALUE, Integer.MAX_VALUE);
    return new Compressor(
        Config.of(id(), "acceleration", 1),
        (bytes, plain, into, scratch) -> {
          into.putInt(bytes.remaining());
          into.position(Integer.BYTES + Lz4Block.encode(bytes, into, 0));
        });
  }
}
