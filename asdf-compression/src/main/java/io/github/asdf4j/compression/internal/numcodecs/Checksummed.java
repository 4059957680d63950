package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The codecs that put a little-endian checksum of four bytes before or after a chunk. */
public abstract class Checksummed implements ChunkCodec {
  private static final String KEY = "location";
  private static final String START = "start";
  private static final String END = "end";
  private static final ChunkFormat BYTE = ChunkFormat.of("|u1");

  private final String id;
  private final String[] locations;

  /** The first location is the default. */
  private Checksummed(String id, String... locations) {
    this.id = id;
    this.locations = locations;
  }

  /** The id {@code crc32}. */
  public static final class Crc32 extends Checksummed {
    public Crc32() {
      super("crc32", START, END);
    }

    @Override
    int sum(ByteBuffer bytes) {
      return sumWith(new CRC32(), bytes);
    }
  }

  /** The id {@code crc32c}. */
  public static final class Crc32c extends Checksummed {
    public Crc32c() {
      super("crc32c", END, START);
    }

    @Override
    int sum(ByteBuffer bytes) {
      return sumWith(new CRC32C(), bytes);
    }
  }

  /** The id {@code adler32}. */
  public static final class Adler32 extends Checksummed {
    public Adler32() {
      super("adler32", START, END);
    }

    @Override
    int sum(ByteBuffer bytes) {
      return sumWith(new java.util.zip.Adler32(), bytes);
    }
  }

  /** The id {@code fletcher32}, in HDF5's form: over big-endian words. */
  public static final class Fletcher32 extends Checksummed {
    private static final int MODULUS = 65535;
    private static final int BYTES_BETWEEN_REDUCTIONS = 1 << 16;

    public Fletcher32() {
      super("fletcher32", END);
    }

    @Override
    int sum(ByteBuffer bytes) {
      long words = 0;
      long totals = 0;
      while (bytes.hasRemaining()) {
        for (int left = Math.min(BYTES_BETWEEN_REDUCTIONS, bytes.remaining());
            left > 0;
            left -= 2) {
          words += (bytes.get() & 0xFF) << 8;
          words += left > 1 ? bytes.get() & 0xFF : 0;
          totals += words;
        }
        words = reduce(words);
        totals = reduce(totals);
      }
      return (int) (totals << 16 | words);
    }

    private static long reduce(long sum) {
      return sum == 0 ? 0 : (sum - 1) % MODULUS + 1;
    }
  }

  /** The checksum of the remaining bytes, which it consumes. */
  abstract int sum(ByteBuffer bytes);

  private static int sumWith(Checksum checksum, ByteBuffer bytes) {
    checksum.update(bytes);
    return (int) checksum.getValue();
  }

  @Override
  public final String id() {
    return id;
  }

  @Override
  public final Decoder decoder(Map<String, Object> config) {
    return filter(new Config(config));
  }

  @Override
  public final Encoder encoder(Map<String, Object> values) {
    Config config = new Config(values);
    return filter(locations.length > 1 ? config.allowOnly(KEY) : config.allowOnly());
  }

  private Filter filter(Config config) {
    String location = config.values().get(KEY) == null ? locations[0] : config.word(KEY, locations);
    return new Filter(
        // Older numcodecs refuses the key.
        location.equals(locations[0]) ? Config.of(id) : Config.of(id, KEY, location),
        location.equals(START),
        this::sum);
  }

  private record Filter(Map<String, Object> config, boolean first, ToIntFunction<ByteBuffer> sum)
      implements Decoder, Encoder {
    @Override
    public ChunkFormat encodedFormat(ChunkFormat plain) {
      return plain.flattened(BYTE, plain.size() + Integer.BYTES);
    }

    @Override
    public void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      int checksum = sum.applyAsInt(bytes.duplicate());
      if (first) {
        into.putInt(checksum).put(bytes);
      } else {
        into.put(bytes).putInt(checksum);
      }
    }

    @Override
    public void decode(ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      int size = encoded.remaining() - Integer.BYTES;
      if (size < 0) {
        throw Damage.in(ChunkCodecs.id(config), "it ends too soon");
      }
      ByteBuffer body = encoded.slice(first ? Integer.BYTES : 0, size);
      if (sum.applyAsInt(body.duplicate()) != encoded.getInt(first ? 0 : size)) {
        throw Damage.in(ChunkCodecs.id(config), "its checksum does not match");
      }
      into.put(body);
    }
  }
}
