package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.TypeStrings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.StringJoiner;

/** The start of a {@code .npy} file: magic, version, length, and a padded Python dictionary. */
final class NpyHeader {
  static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
  private static final int ALIGNMENT = 64;
  private static final int MAX_VERSION_1_TEXT = 0xffff - ALIGNMENT;

  private NpyHeader() {}

  static ByteBuffer of(Datatype datatype, long[] shape) {
    return of(descr(datatype), shape);
  }

  static ByteBuffer of(String descr, long[] shape) {
    String dictionary =
        "{'descr': " + descr + ", 'fortran_order': False, 'shape': " + tuple(shape) + ", }";
    boolean wide = dictionary.length() > MAX_VERSION_1_TEXT;
    int prefix = MAGIC.length + 2 + (wide ? Integer.BYTES : Short.BYTES);
    int total = (prefix + dictionary.length() + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    ByteBuffer header = ByteBuffer.allocate(total).order(ByteOrder.LITTLE_ENDIAN).put(MAGIC);
    if (wide) {
      header.putShort((short) 2).putInt(total - prefix);
    } else {
      header.putShort((short) 1).putShort((short) (total - prefix));
    }
    String padding = " ".repeat(total - prefix - dictionary.length() - 1);
    return header.put((dictionary + padding + "\n").getBytes(StandardCharsets.US_ASCII)).flip();
  }

  static String descr(Datatype type) {
    return type.kind() == Datatype.Kind.RECORD
        ? fields(type)
        : "'" + TypeStrings.spell(Encoding.of(type, false)) + "'";
  }

  private static String fields(Datatype type) {
    StringJoiner list = new StringJoiner(", ", "[", "]");
    for (Datatype.Field field : type.fields()) {
      list.add(field(field.name(), descr(field.datatype()), field.shape()));
    }
    return list.toString();
  }

  static String field(String name, String descr, long[] shape) {
    return "("
        + literal(name)
        + ", "
        + descr
        + (shape.length == 0 ? "" : ", " + tuple(shape))
        + ")";
  }

  private static String tuple(long[] shape) {
    StringJoiner tuple = new StringJoiner(", ", "(", shape.length == 1 ? ",)" : ")");
    for (long length : shape) {
      tuple.add(Long.toString(length));
    }
    return tuple.toString();
  }

  /** A Python string in pure ASCII, which every version of the format can hold. */
  private static String literal(String text) {
    StringBuilder literal = new StringBuilder("'");
    for (int point : text.codePoints().toArray()) {
      if (point >= ' ' && point <= '~' && point != '\'' && point != '\\') {
        literal.append((char) point);
      } else {
        literal.append("\\U").append(HexFormat.of().toHexDigits(point));
      }
    }
    return literal.append('\'').toString();
  }
}
