package io.github.asdf4j.compression.internal.numcodecs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.Payloads;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Runs one chunk through one codec, with buffers that are full of old bytes. */
public final class Chunks {
  private Chunks() {}

  /** Parses JSON in which single quotes stand for double ones. */
  public static Map<String, Object> config(String json) {
    try {
      return new ObjectMapper().readValue(json.replace('\'', '"'), new TypeReference<>() {});
    } catch (JsonProcessingException e) {
      throw new AssertionError(json, e);
    }
  }

  public static byte[] encode(Map<String, Object> config, ChunkFormat format, byte[] plain) {
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      soil(scratch, plain.length);
      ByteBuffer encoded = new EncoderChain(List.of(config)).encode(direct(plain), format, scratch);
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      return bytes;
    }
  }

  public static byte[] decode(Map<String, Object> config, ChunkFormat format, byte[] encoded) {
    ByteBuffer plain = ByteBuffer.allocate((int) format.size());
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      soil(scratch, plain.capacity());
      new DecoderChain(List.of(config))
          .decode(
              direct(encoded), format, 0, plain.capacity(), scratch, (at, run) -> plain.put(run));
    }
    return Arrays.copyOf(plain.array(), plain.position());
  }

  private static void soil(Scratch scratch, int size) {
    Payloads.soil(scratch, size, Stage.values());
  }

  private static ByteBuffer direct(byte[] bytes) {
    return ByteBuffer.allocateDirect(bytes.length).put(bytes).flip().order(ByteOrder.LITTLE_ENDIAN);
  }
}
