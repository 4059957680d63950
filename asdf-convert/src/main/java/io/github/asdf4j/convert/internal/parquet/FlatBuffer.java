package io.github.asdf4j.convert.internal.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Writes FlatBuffers, as far as an Arrow schema needs them. Children follow their parents. */
final class FlatBuffer {
  /**
   * Fields in the order of their ids. An integer stands for any scalar of up to four bytes, since
   * the low bytes come first. Other fields are strings, tables, and lists of tables.
   */
  record Struct(List<Object> fields) {
    Struct(Object... fields) {
      this(List.of(fields));
    }
  }

  static final Object ABSENT = new Object();

  private ByteBuffer bytes = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

  private FlatBuffer() {}

  static byte[] of(Struct root) {
    FlatBuffer buffer = new FlatBuffer();
    buffer.link(buffer.reserve(Integer.BYTES), root);
    return Arrays.copyOf(buffer.bytes.array(), buffer.bytes.position());
  }

  /** Appends zeros up to a multiple of eight bytes, and returns where they start. */
  private int reserve(int size) {
    int start = bytes.position();
    int end = (start + size + 7) & -8;
    if (end > bytes.capacity()) {
      bytes = ByteBuffer.allocate(2 * end).order(ByteOrder.LITTLE_ENDIAN).put(bytes.flip());
    }
    bytes.position(end);
    return start;
  }

  private void link(int from, Object value) {
    int start;
    if (value instanceof String text) {
      byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
      start = reserve(Integer.BYTES + utf8.length + 1);
      bytes.putInt(start, utf8.length).put(start + Integer.BYTES, utf8);
    } else if (value instanceof List<?> items) {
      start = reserve(Integer.BYTES * (1 + items.size()));
      bytes.putInt(start, items.size());
      for (int i = 0; i < items.size(); i++) {
        link(start + Integer.BYTES * (1 + i), items.get(i));
      }
    } else {
      start = table(((Struct) value).fields());
    }
    bytes.putInt(from, start - from);
  }

  private int table(List<Object> fields) {
    int indexSize = Short.BYTES * (2 + fields.size());
    int size = Integer.BYTES * (1 + fields.size());
    int index = reserve(indexSize);
    int start = reserve(size);
    bytes.putShort(index, (short) indexSize).putShort(index + Short.BYTES, (short) size);
    bytes.putInt(start, start - index);
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i) == ABSENT) {
        continue;
      }
      int offset = Integer.BYTES * (1 + i);
      bytes.putShort(index + Short.BYTES * (2 + i), (short) offset);
      if (fields.get(i) instanceof Integer scalar) {
        bytes.putInt(start + offset, scalar);
      } else {
        link(start + offset, fields.get(i));
      }
    }
    return start;
  }
}
