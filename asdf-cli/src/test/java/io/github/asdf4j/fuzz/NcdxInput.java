package io.github.asdf4j.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.compression.spi.ChunkFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Gets mutations past ncdx's checksums. An input is either a payload, which tries the lengths and
 * the index, or the bare header and chunks between separators, which are free to change in length.
 */
final class NcdxInput {
  private static final String SEPARATOR = "\n--\n";
  private static final int PREFIX_BYTES = 8;
  private static final ObjectMapper JSON = new ObjectMapper();

  private NcdxInput() {}

  static byte[] payload(byte[] input) {
    boolean bare = input.length > 0 && input[0] == '{';
    ByteBuffer payload = bare ? framed(input) : ByteBuffer.wrap(input.clone());
    for (int at : records(payload)) {
      CRC32C crc = new CRC32C();
      crc.update(payload.array(), at + PREFIX_BYTES, payload.getInt(at));
      payload.putInt(at + Integer.BYTES, (int) crc.getValue());
    }
    return payload.array();
  }

  static byte[] bare(byte[] payload) {
    ByteBuffer bytes = ByteBuffer.wrap(payload);
    List<String> bodies = new ArrayList<>();
    for (int at : records(bytes)) {
      bodies.add(new String(payload, at + PREFIX_BYTES, bytes.getInt(at), ISO_8859_1));
    }
    return String.join(SEPARATOR, bodies).getBytes(ISO_8859_1);
  }

  /** The size that the header claims, or 0 if it claims none. */
  static long decodedSize(byte[] payload) {
    ByteBuffer bytes = ByteBuffer.wrap(payload);
    if (records(bytes).isEmpty()) {
      return 0;
    }
    try {
      JsonNode header = JSON.readTree(payload, PREFIX_BYTES, bytes.getInt(0));
      long[] shape = header.path("shape").valueStream().mapToLong(JsonNode::asLong).toArray();
      return ChunkFormat.of(header.path("dtype").asText(), shape).size();
    } catch (IOException | IllegalArgumentException | AsdfException e) {
      return 0;
    }
  }

  private static ByteBuffer framed(byte[] input) {
    String[] bodies = new String(input, ISO_8859_1).split(SEPARATOR, -1);
    int chunks = bodies.length - 1;
    int size = input.length + PREFIX_BYTES + chunks * (PREFIX_BYTES - SEPARATOR.length());
    ByteBuffer payload = ByteBuffer.allocate(size + chunks * Long.BYTES);
    for (int i = 0; i < bodies.length; i++) {
      if (i > 0) {
        payload.putLong(size + (i - 1) * Long.BYTES, payload.position());
      }
      payload.putInt(bodies[i].length()).putInt(0).put(bodies[i].getBytes(ISO_8859_1));
    }
    return payload;
  }

  /** Where each record starts. An entry of the index looks like an empty one, and ends them. */
  private static List<Integer> records(ByteBuffer payload) {
    List<Integer> starts = new ArrayList<>();
    int at = 0;
    while (at + PREFIX_BYTES <= payload.limit()) {
      int size = payload.getInt(at);
      if (size <= 0 || size > payload.limit() - at - PREFIX_BYTES) {
        break;
      }
      starts.add(at);
      at += PREFIX_BYTES + size;
    }
    return starts;
  }
}
