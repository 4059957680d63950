package io.github.asdf4j.internal.array;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.internal.pieces.Target;
import java.nio.ByteBuffer;

/**
 * One kind of Java container that a read can fill, and the datatypes that it holds without loss.
 */
enum Destination {
  BYTES(Kind.INT8, "bytes"),
  SHORTS(Kind.INT16, "shorts"),
  INTS(Kind.INT32, "ints"),
  LONGS(Kind.INT64, "longs"),
  FLOATS(Kind.FLOAT32, "floats"),
  DOUBLES(Kind.FLOAT64, "doubles"),
  COMPLEX(Kind.COMPLEX128, "complex numbers"),
  BOOLEANS(Kind.BOOL8, "booleans"),
  STRINGS(Kind.UCS4, "strings"),
  RAW(Kind.RECORD, "raw bytes");

  private final Kind own;
  private final String plural;

  Destination(Kind own, String plural) {
    this.own = own;
    this.plural = plural;
  }

  private boolean holds(Datatype type) {
    Kind kind = type.kind();
    return switch (this) {
      case BYTES, SHORTS, INTS, LONGS ->
          kind == own || (kind.isInteger() && type.size() < Datatype.of(own).size());
      case FLOATS, DOUBLES ->
          kind == own
              || ((kind.isFloat() || kind.isInteger()) && type.size() < Datatype.of(own).size());
      case COMPLEX -> kind.isComplex();
      case BOOLEANS -> kind == own;
      case STRINGS -> kind.isString();
      case RAW -> true;
    };
  }

  void check(Datatype type) {
    if (holds(type)) {
      return;
    }
    String advice =
        type.kind() == Kind.RECORD ? "choose a field" : "use asSigned() for the bit patterns";
    for (Destination other : values()) {
      if (other != RAW && other.holds(type)) {
        advice = "read it as " + other.plural + (type.kind().isUnsigned() ? ", or " + advice : "");
        break;
      }
    }
    throw new MismatchException(type + " cannot be read as " + plural + " without loss; " + advice);
  }

  /** The type in which a value for missing elements is given to this destination. */
  Datatype fillType(Datatype source, Object value) {
    if (this == STRINGS) {
      return Datatype.string(own, value.toString().length());
    }
    return this == RAW ? source : Datatype.of(own);
  }

  /** A target that stores its element 0 at {@code base} in a container of this kind. */
  Target target(Object into, int base, Encoding source) {
    return this == RAW
        ? new RawTarget((ByteBuffer) into, base, source)
        : new TypedTarget(this, into, base, source, source.datatype().kind() == own);
  }
}
