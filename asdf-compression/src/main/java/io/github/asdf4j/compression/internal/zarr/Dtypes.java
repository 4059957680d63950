package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.TypeStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Zarr's names for datatypes. */
final class Dtypes {
  private static final Pattern TYPE_STRING =
      Pattern.compile("([<>|])(?:([biufcSU])([1-9][0-9]{0,8})|[mM]8(?:\\[\\w{1,16}])?)");
  private static final String UTF32 = "fixed_length_utf32";
  private static final String BYTES = "null_terminated_bytes";

  private static final String DATES = "numpy.datetime64";
  private static final String DURATIONS = "numpy.timedelta64";
  private static final String STRUCT = "struct";
  private static final Pattern TIME = Pattern.compile(".([mM])8(?:\\[([0-9]+)?(\\w+)])?");

  private Dtypes() {}

  /** Reads the {@code dtype} of format 2. Dates and durations are their 64-bit counts. */
  static Encoding ofFormat2(@Nullable Object dtype) {
    if (dtype instanceof List<?> fields) {
      return record(fields);
    }
    Matcher parts = TYPE_STRING.matcher(String.valueOf(dtype));
    if (!parts.matches()) {
      throw unsupported(dtype);
    }
    return TypeStrings.parse(parts.group(2) == null ? parts.group(1) + "i8" : parts.group())
        .orElseThrow(() -> unsupported(dtype));
  }

  private static Stream<Datatype> numbers() {
    return Stream.of(Datatype.Kind.values())
        .filter(kind -> !kind.isString() && kind != Datatype.Kind.RECORD)
        .map(Datatype::of);
  }

  private static Encoding record(List<?> items) {
    List<Datatype.Field> fields = new ArrayList<>();
    List<Encoding> encodings = new ArrayList<>();
    for (Object item : items) {
      if (!(item instanceof List<?> parts
          && (parts.size() == 2 || parts.size() == 3)
          && parts.get(0) instanceof String name)) {
        throw Fields.wrong("a field", "[name, dtype] or [name, dtype, shape]", item);
      }
      Encoding encoding = ofFormat2(parts.get(1));
      long[] shape =
          parts.size() == 2 ? new long[0] : Fields.lengths("a field's shape", parts.get(2), 0);
      fields.add(
          new Datatype.Field(
              name.isEmpty() ? "f" + fields.size() : name, encoding.datatype(), shape));
      encodings.add(encoding);
    }
    return new Encoding(Datatype.record(fields), false, encodings);
  }

  /** Respells the {@code data_type} of format 3 as the {@code dtype} of format 2. */
  static Object ofFormat3(@Nullable Object dataType, boolean big) {
    Fields named = Format3.named("data_type", dataType);
    Fields config = named.child("configuration");
    String name = named.text("name");
    String order = big ? ">" : "<";
    if ((name.equals(UTF32) || name.equals(BYTES))
        && config.get("length_bytes") instanceof Integer size) {
      return name.equals(UTF32) ? order + "U" + size / 4 : "|S" + size;
    } else if (name.equals(DATES) || name.equals(DURATIONS)) {
      String unit = config.text("unit").replace('\u03bc', 'u');
      Object scale = Objects.requireNonNullElse(config.get("scale_factor"), 1);
      return order
          + (name.equals(DATES) ? "M8" : "m8")
          + (unit.equals("generic") ? "" : "[" + (scale.equals(1) ? "" : scale) + unit + "]");
    } else if (name.equals(STRUCT) || name.equals("structured")) {
      return config.items("fields").stream().map(field -> fieldOfFormat3(field, big)).toList();
    }
    return numbers()
        .filter(type -> numberName(type).equals(name))
        .map(type -> TypeStrings.spell(Encoding.of(type, big)))
        .findFirst()
        .orElseThrow(() -> unsupported(name));
  }

  /** The older type, {@code structured}, has pairs where {@code struct} has objects. */
  private static List<Object> fieldOfFormat3(@Nullable Object item, boolean big) {
    if (item instanceof List<?> pair && pair.size() == 2) {
      return List.of(String.valueOf(pair.get(0)), ofFormat3(pair.get(1), big));
    }
    Fields field = Fields.of("a field", item);
    return List.of(field.text("name"), ofFormat3(field.get("data_type"), big));
  }

  private static String numberName(Datatype type) {
    return type.kind() == Datatype.Kind.BOOL8 ? "bool" : type.toString();
  }

  /** The type as format 3 spells it, with the dates and durations of its source's spelling. */
  static Object toFormat3(Datatype type, @Nullable Object source) {
    Matcher time = TIME.matcher(source instanceof String text ? text : "");
    if (time.matches()) {
      String scale = Objects.requireNonNullElse(time.group(2), "1");
      return Format3.entry(
          time.group(1).equals("M") ? DATES : DURATIONS,
          Fields.object(
              "unit", Objects.requireNonNullElse(time.group(3), "generic"),
              "scale_factor", Long.valueOf(scale)));
    }
    return switch (type.kind()) {
      case ASCII, UCS4 ->
          Format3.entry(
              type.kind() == Datatype.Kind.UCS4 ? UTF32 : BYTES,
              Map.of("length_bytes", type.size()));
      case RECORD ->
          throw new MismatchException("records are written only in Zarr format 2, not in format 3");
      default -> numberName(type);
    };
  }

  /** Whether a {@code dtype} of format 2 has dates or durations. */
  static boolean hasTimes(@Nullable Object dtype) {
    return dtype instanceof List<?> fields
        ? fields.stream().anyMatch(field -> hasTimes(((List<?>) field).get(1)))
        : String.valueOf(dtype).matches(".[mM]8.*");
  }

  /**
   * The little-endian type as format 2 spells it.
   *
   * @param source the spelling that it was read from, if any, whose dates and durations stay
   */
  static Object toFormat2(Datatype type, @Nullable Object source) {
    if (source instanceof String text && hasTimes(text)) {
      return "<" + text.substring(1);
    } else if (type.kind() != Datatype.Kind.RECORD) {
      return TypeStrings.spell(Encoding.of(type, false));
    }
    List<Object> fields = new ArrayList<>();
    for (Datatype.Field field : type.fields()) {
      Object own =
          source instanceof List<?> items ? ((List<?>) items.get(fields.size())).get(1) : null;
      Object dtype = toFormat2(field.datatype(), own);
      fields.add(
          field.shape().length == 0
              ? List.of(field.name(), dtype)
              : List.of(field.name(), dtype, Fields.list(field.shape())));
    }
    return fields;
  }

  private static UnsupportedFeatureException unsupported(@Nullable Object dtype) {
    return new UnsupportedFeatureException(
        "the Zarr type " + Fields.shown(dtype) + " has no ASDF datatype");
  }
}
