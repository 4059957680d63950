package io.github.asdf4j.compression.internal.ncdx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.compression.Payloads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** A payload taken apart and put together by the specification, without the code under test. */
record Parts(String header, List<byte[]> chunks) {
  /** Walks the records, and checks every CRC and the index. */
  static Parts of(byte[] payload) {
    ByteBuffer bytes = ByteBuffer.wrap(payload);
    String header = new String(body(bytes), UTF_8);
    List<byte[]> chunks = new ArrayList<>();
    while (bytes.remaining() > Long.BYTES * chunks.size()) {
      chunks.add(body(bytes));
    }
    Parts parts = new Parts(header, chunks);
    assertArrayEquals(parts.payload(), payload);
    return parts;
  }

  private static byte[] body(ByteBuffer bytes) {
    byte[] body = new byte[bytes.getInt()];
    bytes.position(bytes.position() + Integer.BYTES).get(body);
    return body;
  }

  /** JSON from text in which apostrophes stand for quotes. */
  static String json(String text) {
    return text.replace('\'', '"');
  }

  /** The header's value at a JSON pointer, in the notation of {@link #json}. */
  String at(String pointer) {
    try {
      JsonNode tree = new ObjectMapper().readTree(header);
      return tree.at(pointer).toString().replace('"', '\'');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  byte[] payload() {
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    ByteBuffer index = ByteBuffer.allocate(Long.BYTES * chunks.size());
    records.writeBytes(record(header.getBytes(UTF_8)));
    for (byte[] chunk : chunks) {
      index.putLong(records.size());
      records.writeBytes(record(chunk));
    }
    return Payloads.join(records.toByteArray(), index.array());
  }

  private static byte[] record(byte[] body) {
    CRC32C crc = new CRC32C();
    crc.update(body);
    ByteBuffer record = ByteBuffer.allocate(8 + body.length);
    return record.putInt(body.length).putInt((int) crc.getValue()).put(body).array();
  }
}
