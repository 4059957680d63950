package io.github.asdf4j.internal.array;

import io.github.asdf4j.Datatype;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A datatype with the byte order that it is stored in.
 *
 * @param fields for a record, the encoding of each field
 * @param places for a record, where each field is, by name
 */
public record Encoding(
    Datatype datatype, boolean big, List<Encoding> fields, Map<String, Place> places) {
  public static final Encoding BYTES = of(Datatype.of(Datatype.Kind.UINT8), false);

  /** A field's number in its record, and its first byte. */
  public record Place(int index, int offset) {}

  public Encoding(Datatype datatype, boolean big, List<Encoding> fields) {
    this(datatype, big, fields, places(datatype));
  }

  private static Map<String, Place> places(Datatype datatype) {
    Map<String, Place> places = datatype.fields().isEmpty() ? Map.of() : new HashMap<>();
    int offset = 0;
    for (Datatype.Field field : datatype.fields()) {
      places.put(field.name(), new Place(places.size(), offset));
      offset += field.size();
    }
    return places;
  }

  /** The encoding with one byte order throughout. */
  public static Encoding of(Datatype datatype, boolean big) {
    List<Encoding> fields = new ArrayList<>();
    for (Datatype.Field field : datatype.fields()) {
      fields.add(of(field.datatype(), big));
    }
    return new Encoding(datatype, big, fields);
  }

  ByteOrder order() {
    return big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
  }

  /** The bytes of the numbers that byte order applies to. */
  private int wordSize() {
    Datatype.Kind kind = datatype.kind();
    if (kind.isString()) {
      return kind == Datatype.Kind.UCS4 ? 4 : 1;
    }
    return kind.isComplex() ? datatype.size() / 2 : datatype.size();
  }

  public boolean isLittleEndian() {
    if (datatype.kind() != Datatype.Kind.RECORD) {
      return !big || wordSize() == 1;
    }
    for (Encoding field : fields) {
      if (!field.isLittleEndian()) {
        return false;
      }
    }
    return true;
  }

  /** Turns whole elements in a range of a buffer to little-endian. */
  public void toLittleEndian(ByteBuffer bytes, int from, int length) {
    int end = from + length;
    if (datatype.kind() == Datatype.Kind.RECORD) {
      int at = from;
      while (at < end) {
        for (int i = 0; i < fields.size(); i++) {
          int size = datatype.fields().get(i).size();
          fields.get(i).toLittleEndian(bytes, at, size);
          at += size;
        }
      }
    } else if (big && wordSize() == 2) {
      for (int at = from; at < end; at += 2) {
        bytes.putShort(at, Short.reverseBytes(bytes.getShort(at)));
      }
    } else if (big && wordSize() == 4) {
      for (int at = from; at < end; at += 4) {
        bytes.putInt(at, Integer.reverseBytes(bytes.getInt(at)));
      }
    } else if (big && wordSize() == 8) {
      for (int at = from; at < end; at += 8) {
        bytes.putLong(at, Long.reverseBytes(bytes.getLong(at)));
      }
    }
  }
}
