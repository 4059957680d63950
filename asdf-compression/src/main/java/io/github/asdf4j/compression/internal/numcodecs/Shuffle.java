package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.shuffle.Shuffler;
import io.github.asdf4j.compression.internal.shuffle.Unshuffler;
import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Map;

/** The id {@code shuffle}: of n elements, byte j of element i moves to {@code j * n + i}. */
public final class Shuffle implements ChunkCodec {
  private static final String ID = "shuffle";
  private static final String KEY = "elementsize";
  private static final ChunkFormat BYTE = ChunkFormat.of("|u1");
  private static final int WIDEST_TUNED = 255;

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
    return filter(new Config(config).allowOnly(KEY));
  }

  private static Filter filter(Config config) {
    return new Filter(Math.max(1, config.integer(KEY, 4, 0, Integer.MAX_VALUE)));
  }

  private record Filter(int width) implements Decoder, Encoder {
    @Override
    public Map<String, Object> config() {
      return Config.of(ID, KEY, width);
    }

    @Override
    public ChunkFormat encodedFormat(ChunkFormat plain) {
      return plain.flattened(BYTE, plain.size());
    }

    @Override
    public void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      int count = NumberType.count(ID, bytes.remaining(), width);
      if (width <= WIDEST_TUNED) {
        Shuffler.of(scratch).bytes(bytes, width, into);
        into.position(count * width);
      } else {
        transpose(bytes, count, width, into);
      }
    }

    @Override
    public void decode(ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      int count = NumberType.count(ID, encoded.remaining(), width);
      if (width <= WIDEST_TUNED) {
        Unshuffler.of(scratch).bytes(encoded, width, 0, count * width, (at, run) -> into.put(run));
      } else {
        transpose(encoded, width, count, into);
      }
    }

    private static void transpose(ByteBuffer bytes, int rows, int columns, ByteBuffer into) {
      for (int column = 0; column < columns; column++) {
        for (int row = 0; row < rows; row++) {
          into.put(bytes.get(row * columns + column));
        }
      }
    }
  }
}
