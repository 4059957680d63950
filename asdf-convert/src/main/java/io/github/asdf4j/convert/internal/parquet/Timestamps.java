package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.internal.text.Faults;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The ways in which Parquet counts from the start of 1970. */
enum Timestamps {
  DATE,
  TIMESTAMP_MILLIS,
  TIMESTAMP_MICROS,
  TIMESTAMP_NANOS,
  /** Nanoseconds within a day, and then its Julian number. */
  INT96;

  private static final long MICROS_IN_DAY = 86_400_000_000L;
  private static final long JULIAN_1970 = 2_440_588;

  static @Nullable Timestamps of(SchemaElement leaf) {
    String name = leaf.getType() == Type.INT96 ? "INT96" : Field.annotation(leaf);
    for (Timestamps kind : values()) {
      Type stored = kind == INT96 ? Type.INT96 : kind == DATE ? Type.INT32 : Type.INT64;
      if (kind.name().equals(name) && leaf.getType() == stored) {
        return kind;
      }
    }
    return null;
  }

  boolean hasNanoseconds() {
    return this == TIMESTAMP_NANOS || this == INT96;
  }

  /** What a value has beyond its microseconds, if this kind has nanoseconds. */
  int nanoseconds(PageValues values, int index) {
    return Math.floorMod(values.bytes().getLong(values.start(index)), 1000);
  }

  private long microseconds(PageValues values, int index) {
    long count = this == DATE ? values.integer(index) : values.bytes().getLong(values.start(index));
    try {
      return switch (this) {
        case DATE -> Math.multiplyExact(count, MICROS_IN_DAY);
        case TIMESTAMP_MILLIS -> Math.multiplyExact(count, 1000);
        case TIMESTAMP_MICROS -> count;
        case TIMESTAMP_NANOS -> Math.floorDiv(count, 1000);
        case INT96 -> {
          long day = values.bytes().getInt(values.start(index) + Long.BYTES) - JULIAN_1970;
          yield Math.addExact(Math.multiplyExact(day, MICROS_IN_DAY), Math.floorDiv(count, 1000));
        }
      };
    } catch (ArithmeticException e) {
      throw outOfRange();
    }
  }

  ValueType asMicroseconds() {
    return new ValueType(
        Datatype.of(Kind.INT64),
        (values, i, into, at) -> into.putLong(at, microseconds(values, i)));
  }

  /** As ASDF has times, with six decimals or nine. */
  ValueType asText(boolean nine) {
    Datatype type = Datatype.string(Kind.UCS4, IsoTime.LENGTH + (nine ? 3 : 0));
    return new ValueType(
        type,
        (values, i, into, at) -> {
          String time = IsoTime.of(microseconds(values, i));
          if (time.length() != IsoTime.LENGTH) {
            throw outOfRange();
          }
          String more = nine ? Integer.toString(1000 + nanoseconds(values, i)).substring(1) : "";
          ValueType.putText(time + more, type, into, at);
        });
  }

  private static AsdfException outOfRange() {
    return Faults.with(
        new UnsupportedFeatureException("a time lies outside the years 0 to 9999"),
        Remedy.CHOOSE_COLUMNS);
  }
}
