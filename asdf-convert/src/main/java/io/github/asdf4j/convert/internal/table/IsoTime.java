package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.astro.Column;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Spells the values of a column of times, such as {@code 2027-03-04T05:06:07.890000}. */
public final class IsoTime {
  public static final int LENGTH = 26;

  private static final int MICROS = 1_000_000;
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);

  private IsoTime() {}

  public static String of(long micros) {
    return FORMAT.format(
        LocalDateTime.ofEpochSecond(
            Math.floorDiv(micros, MICROS), Math.floorMod(micros, MICROS) * 1000, ZoneOffset.UTC));
  }

  /** A time of exactly {@link #LENGTH} characters. */
  public static String fixed(long micros, Column column) {
    String time = of(micros);
    if (time.length() != LENGTH) {
      throw new MismatchException(
          "the column "
              + column.name()
              + " holds "
              + time
              + ", but this format has only the years 0 to 9999");
    }
    return time;
  }

  /** What an import says of a clock of unknown zone, for which ASDF has no scale. */
  public static String takenForUtc(String column) {
    return "the times of " + column + " have no zone, and are taken for UTC";
  }
}
