package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Encodes chunks through a list of codecs, from left to right. Serves many threads. */
public final class EncoderChain {
  private final List<ChunkCodec.Encoder> steps = new ArrayList<>();

  /**
   * Takes configurations from a user.
   *
   * @throws IllegalArgumentException if a codec is not installed or has a wrong option
   */
  public EncoderChain(List<Map<String, Object>> configs) {
    for (Map<String, Object> config : configs) {
      steps.add(ChunkCodecs.find(config, IllegalArgumentException::new).encoder(config));
    }
  }

  /** This chain, followed by {@code crc32c} unless that is its last codec. */
  public EncoderChain endingInCrc32c() {
    EncoderChain checked = new EncoderChain(List.of(Map.of("id", "crc32c")));
    if (!steps.isEmpty() && "crc32c".equals(steps.get(steps.size() - 1).config().get("id"))) {
      return this;
    }
    checked.steps.addAll(0, steps);
    return checked;
  }

  /** The configurations to store. */
  public List<Map<String, Object>> configs() {
    return steps.stream().map(ChunkCodec.Encoder::config).toList();
  }

  public boolean isLossy() {
    return steps.stream().anyMatch(ChunkCodec.Encoder::isLossy);
  }

  public boolean needsShape() {
    return steps.stream()
        .anyMatch(
            step -> step.isLossy() || (step instanceof ValueEncoder values && values.needsShape()));
  }

  /** Whether every codec is meant for what it would be given. */
  public boolean suits(ChunkFormat plain) {
    ChunkFormat format = plain;
    try {
      for (ChunkCodec.Encoder step : steps) {
        if (step instanceof ValueEncoder values && !values.suits(format)) {
          return false;
        }
        format = step.encodedFormat(format);
      }
    } catch (IllegalArgumentException e) {
      // A length that does not divide is an error when it is met, never a reason to pass over.
      return true;
    }
    return true;
  }

  /**
   * Returns the encoded chunk, which is the argument or comes from the scratch.
   *
   * @throws MismatchException if a codec does not fit the chunk
   */
  public ByteBuffer encode(ByteBuffer chunk, ChunkFormat plain, Scratch scratch) {
    ByteBuffer bytes = chunk;
    ChunkFormat format = plain;
    try {
      for (int i = 0; i < steps.size(); i++) {
        ChunkCodec.Encoder step = steps.get(i);
        if (step instanceof ValueEncoder values && !values.suits(format)) {
          throw new MismatchException(
              "the codec " + step.config() + " does not suit data of type " + format.dtype());
        }
        ChunkFormat next = step.encodedFormat(format);
        ByteBuffer into = Stage.buffer(i, next.size(), scratch);
        step.encode(bytes, format, into, scratch);
        bytes = Stage.written(into);
        format = next;
      }
    } catch (IllegalArgumentException e) {
      throw new MismatchException(String.valueOf(e.getMessage()));
    }
    return bytes;
  }
}
