package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decodes chunks through a list of codecs, from right to left. Serves many threads. */
public final class DecoderChain {
  private final List<String> ids = new ArrayList<>();
  private final List<ChunkCodec.Decoder> steps = new ArrayList<>();

  /**
   * Takes configurations from a file.
   *
   * @throws UnsupportedFeatureException if a codec is not installed
   */
  public DecoderChain(List<Map<String, Object>> configs) {
    try {
      for (Map<String, Object> config : configs) {
        ChunkCodec codec = ChunkCodecs.find(config, UnsupportedFeatureException::new);
        ids.add(codec.id());
        steps.add(codec.decoder(config));
      }
    } catch (IllegalArgumentException e) {
      throw damage(e);
    }
  }

  /** Names the codecs for people, whether or not they are installed. */
  public static String describe(List<Map<String, Object>> configs) {
    return configs.isEmpty()
        ? "none"
        : configs.stream()
            .map(config -> Damage.printable(ChunkCodecs.describe(config)))
            .collect(Collectors.joining(" + "));
  }

  /** The width that the plain data was shuffled by, given an encoded chunk; else 0. */
  public int typeSize(ByteBuffer encoded) {
    return steps.size() == 1 && steps.get(0) instanceof BloscDecoder blosc
        ? blosc.typeSize(encoded.order(ByteOrder.LITTLE_ENDIAN))
        : 0;
  }

  /** Gives a sink a range of a chunk, whose encoded bytes are direct and start at position 0. */
  public void decode(
      ByteBuffer encoded, ChunkFormat plain, int from, int to, Scratch scratch, Pieces.Sink sink) {
    ByteBuffer bytes =
        run(
            encoded,
            plain,
            scratch,
            (step, last) ->
                step instanceof BloscDecoder blosc
                    && blosc.decodeRange(last, plain, from, to, scratch, sink));
    if (bytes != null) {
      sink.accept(from, bytes.limit(to).position(from));
    }
  }

  /** Decodes a chunk whose size may be only a bound. The result is the argument or is scratch. */
  public ByteBuffer decodeWhole(ByteBuffer encoded, ChunkFormat plain, Scratch scratch) {
    return Objects.requireNonNull(run(encoded, plain, scratch, (step, last) -> false));
  }

  /** What a chunk is when it is stored. */
  public ChunkFormat encodedFormat(ChunkFormat plain) {
    return formats(plain)[steps.size()];
  }

  /** Returns the decoded bytes, or null if a shortcut took the place of the last step. */
  private @Nullable ByteBuffer run(
      ByteBuffer encoded,
      ChunkFormat plain,
      Scratch scratch,
      BiPredicate<ChunkCodec.Decoder, ByteBuffer> shortcut) {
    ChunkFormat[] formats = formats(plain);
    ByteBuffer bytes = encoded.order(ByteOrder.LITTLE_ENDIAN);
    check("chunk", bytes, formats[steps.size()]);
    for (int i = steps.size() - 1; i >= 0; i--) {
      ChunkCodec.Decoder step = steps.get(i);
      try {
        if (i == 0 && shortcut.test(step, bytes)) {
          return null;
        }
        ByteBuffer into = Stage.buffer(i, formats[i].size(), scratch);
        step.decode(bytes, formats[i], into, scratch);
        bytes = Stage.written(into);
      } catch (IllegalArgumentException e) {
        throw damage(e);
      } catch (BufferOverflowException e) {
        throw Damage.in(ids.get(i), "it decodes to more than " + formats[i].size() + " bytes", e);
      }
      check(ids.get(i), bytes, formats[i]);
    }
    return bytes;
  }

  /** What the chunk is before each step of encoding, and after the last. */
  private ChunkFormat[] formats(ChunkFormat plain) {
    ChunkFormat[] formats = new ChunkFormat[steps.size() + 1];
    formats[0] = plain;
    try {
      for (int i = 0; i < steps.size(); i++) {
        formats[i + 1] = steps.get(i).encodedFormat(formats[i]);
      }
    } catch (IllegalArgumentException e) {
      throw damage(e);
    }
    return formats;
  }

  private static void check(String name, ByteBuffer bytes, ChunkFormat format) {
    if (format.isExact()) {
      Damage.checkSize(name, bytes.remaining(), format.size());
    }
  }

  private static DamagedFileException damage(IllegalArgumentException cause) {
    return new DamagedFileException(
        "the codecs are damaged: " + Damage.printable(String.valueOf(cause.getMessage())), cause);
  }
}
