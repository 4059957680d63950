package io.github.asdf4j.compression.spi;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * A compressor or filter that is known by its numcodecs id. Found by {@link ServiceLoader}.
 *
 * <p>A configuration is a JSON object with its {@code id}: the values are strings, numbers,
 * booleans, nulls, lists and maps. Decoders and encoders are called from many threads at once. The
 * buffers they are given are direct and little-endian, start at position 0, and may not be kept.
 * Any method may throw an {@link IllegalArgumentException} to say, in one line, what is wrong with
 * a configuration or why it does not fit a chunk.
 */
public interface ChunkCodec {
  /** One link of a chain of codecs. */
  interface Step {
    /** What a chunk becomes when it is encoded. The default is right for a compressor. */
    default ChunkFormat encodedFormat(ChunkFormat plain) {
      return plain.compressed();
    }
  }

  /** A configured codec that decodes. */
  interface Decoder extends Step {
    /**
     * Puts the decoded bytes into a buffer, and moves its position past them. The caller checks
     * their number.
     *
     * @param plain what the chunk was before this codec encoded it
     * @param into has room for {@link ChunkFormat#size} bytes and no more
     * @throws DamagedFileException if the bytes are malformed or decode to too many
     */
    void decode(ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch);
  }

  /** A configured codec that encodes. Its bytes must depend on nothing but its input. */
  interface Encoder extends Step {
    /** The configuration to store: the id, and only such keys as numcodecs accepts. */
    Map<String, Object> config();

    /** Whether values may change. Such a codec gets only floats, unless named for one array. */
    default boolean isLossy() {
      return false;
    }

    /**
     * Puts the encoded bytes into a buffer, and moves its position past them.
     *
     * @param into has room for the size of {@link #encodedFormat}
     */
    void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch);
  }

  /** The numcodecs id, such as {@code zstd}. */
  String id();

  /** The decoder for a configuration from a file. It ignores keys that only guide a writer. */
  Decoder decoder(Map<String, Object> config);

  /** The encoder for a configuration from a user. It refuses keys that it does not know. */
  default Encoder encoder(Map<String, Object> config) {
    throw new IllegalArgumentException("the codec " + id() + " can be read but not written");
  }

  /** The codec and its chief settings, for people. It must not fail on a wrong configuration. */
  default String describe(Map<String, Object> config) {
    return id();
  }
}
