package io.github.asdf4j;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type of an array's elements. Byte order is a matter of storage and no part of it. */
public final class Datatype {
  /** The families of datatypes. */
  public enum Kind {
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    UINT8(1),
    UINT16(2),
    UINT32(4),
    UINT64(8),
    FLOAT16(2),
    FLOAT32(4),
    FLOAT64(8),
    COMPLEX64(8),
    COMPLEX128(16),
    BOOL8(1),
    /** Text of a fixed length, one byte for each character. */
    ASCII(1),
    /** Text of a fixed length, four bytes for each character. */
    UCS4(4),
    /** Named fields, packed without gaps. */
    RECORD(0);

    private final int unit;

    Kind(int unit) {
      this.unit = unit;
    }

    /** Whether this is a signed or unsigned integer. */
    public boolean isInteger() {
      return compareTo(UINT64) <= 0;
    }

    /** Whether this is an unsigned integer. */
    public boolean isUnsigned() {
      return isInteger() && compareTo(UINT8) >= 0;
    }

    /** Whether this is a real floating-point number. */
    public boolean isFloat() {
      return this == FLOAT16 || this == FLOAT32 || this == FLOAT64;
    }

    /** Whether this is a complex number. */
    public boolean isComplex() {
      return this == COMPLEX64 || this == COMPLEX128;
    }

    /** Whether this is text. */
    public boolean isString() {
      return this == ASCII || this == UCS4;
    }
  }

  /** One field of a record. */
  public static final class Field {
    private final String name;
    private final Datatype datatype;
    private final long[] shape;

    /** Makes a field. A shape makes it a small C-order array within each record. */
    public Field(String name, Datatype datatype, long... shape) {
      if (Arrays.stream(shape).anyMatch(length -> length < 0)) {
        throw new IllegalArgumentException("field " + name + " has a negative length");
      }
      this.name = name;
      this.datatype = datatype;
      this.shape = shape.clone();
    }

    /** The name; {@code f0}, {@code f1} and so on where the file gives none. */
    public String name() {
      return name;
    }

    /** The type of the field's elements. */
    public Datatype datatype() {
      return datatype;
    }

    /** The shape within each record; empty for one value. */
    public long[] shape() {
      return shape.clone();
    }

    /** The bytes that the field takes in each record. */
    public int size() {
      long size = datatype.size;
      for (long length : shape) {
        size = Math.multiplyExact(size, length);
      }
      return Math.toIntExact(size);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Field field
          && name.equals(field.name)
          && datatype.equals(field.datatype)
          && Arrays.equals(shape, field.shape);
    }

    @Override
    public int hashCode() {
      return Objects.hash(name, datatype, Arrays.hashCode(shape));
    }
  }

  private final Kind kind;
  private final int size;
  private final List<Field> fields;

  private Datatype(Kind kind, int size, List<Field> fields) {
    this.kind = kind;
    this.size = size;
    this.fields = fields;
  }

  /** A number or a boolean. */
  public static Datatype of(Kind kind) {
    if (kind.isString() || kind == Kind.RECORD) {
      throw new IllegalArgumentException(kind + " needs Datatype.string or Datatype.record");
    }
    return new Datatype(kind, kind.unit, List.of());
  }

  /** Text of up to {@code length} characters, {@link Kind#ASCII} or {@link Kind#UCS4}. */
  public static Datatype string(Kind kind, int length) {
    if (!kind.isString() || length < 0) {
      throw new IllegalArgumentException("not a string type: " + kind + " of length " + length);
    }
    return new Datatype(kind, Math.multiplyExact(length, kind.unit), List.of());
  }

  /** A record of fields with distinct names. */
  public static Datatype record(List<Field> fields) {
    int size = 0;
    Set<String> names = new HashSet<>();
    for (Field field : fields) {
      if (!names.add(field.name)) {
        throw new IllegalArgumentException("two fields are named " + field.name);
      }
      size = Math.addExact(size, field.size());
    }
    return new Datatype(Kind.RECORD, size, List.copyOf(fields));
  }

  /** The family. */
  public Kind kind() {
    return kind;
  }

  /** The bytes of one element. */
  public int size() {
    return size;
  }

  /** The characters that a string can hold; 0 for other kinds. */
  public int length() {
    return kind.isString() ? size / kind.unit : 0;
  }

  /** The fields of a record; empty for other kinds. */
  public List<Field> fields() {
    return fields;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Datatype type
        && kind == type.kind
        && size == type.size
        && fields.equals(type.fields);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, size, fields);
  }

  /** The short name: {@code float32}, {@code ucs4[8]} or {@code record}. */
  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return kind.isString() ? name + "[" + length() + "]" : name;
  }
}
