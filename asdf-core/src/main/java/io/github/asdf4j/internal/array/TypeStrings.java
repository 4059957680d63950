package io.github.asdf4j.internal.array;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** NumPy's names for one number or text, such as {@code <f8} or {@code |S12}, which Zarr shares. */
public final class TypeStrings {
  private static final Pattern PARTS = Pattern.compile("([<>|=]?)([biufcSU])([0-9]{1,10})");

  private TypeStrings() {}

  /** Empty if ASDF has no such type. A length that overflows is an {@link ArithmeticException}. */
  public static Optional<Encoding> parse(String text) {
    Matcher parts = PARTS.matcher(text);
    return parts.matches()
        ? datatype(parts.group(2), parts.group(3))
            .map(type -> Encoding.of(type, parts.group(1).equals(">")))
        : Optional.empty();
  }

  private static Optional<Datatype> datatype(String letter, String digits) {
    if (letter.equals("S") || letter.equals("U")) {
      int length = Math.toIntExact(Long.parseLong(digits));
      return Optional.of(Datatype.string(letter.equals("S") ? Kind.ASCII : Kind.UCS4, length));
    }
    return Stream.of(Kind.values())
        .filter(kind -> letter(kind).equals(letter))
        .map(Datatype::of)
        .filter(type -> Integer.toString(type.size()).equals(digits))
        .findFirst();
  }

  /** A record is spelled as opaque bytes. */
  public static String spell(Encoding encoding) {
    Datatype type = encoding.datatype();
    String letter = letter(type.kind());
    boolean unordered = type.size() == 1 || letter.equals("S") || letter.equals("V");
    return (unordered ? "|" : encoding.big() ? ">" : "<")
        + letter
        + (type.kind().isString() ? type.length() : type.size());
  }

  private static String letter(Kind kind) {
    return switch (kind) {
      case BOOL8 -> "b";
      case ASCII -> "S";
      case UCS4 -> "U";
      case RECORD -> "V";
      case COMPLEX64, COMPLEX128 -> "c";
      case FLOAT16, FLOAT32, FLOAT64 -> "f";
      default -> kind.isUnsigned() ? "u" : "i";
    };
  }
}
