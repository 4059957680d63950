package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.convert.internal.loss.Losses;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells a unit for FITS, where a factor must be a power of ten (FITS 4.0, section 4.3.1). */
final class FitsUnit {
  private static final Pattern SCALED =
      Pattern.compile("([0-9]{1,30}(?:\\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,3})?)[ .]?([A-Za-z].*)?");

  private FitsUnit() {}

  /** Adds the card, unless there is no unit. */
  static void add(String key, String unit, String owner, FitsHeader header, Losses losses) {
    String spelled = unit.strip();
    Matcher scaled = SCALED.matcher(spelled);
    if (scaled.matches()) {
      BigDecimal factor = new BigDecimal(scaled.group(1)).stripTrailingZeros();
      if (!factor.unscaledValue().equals(BigInteger.ONE)) {
        losses.remark(
            "the unit of "
                + owner
                + " is kept as "
                + unit
                + ", but FITS knows only powers of ten as factors");
      } else if (factor.scale() != 0) {
        spelled = "10**" + -factor.scale() + (scaled.group(2) == null ? "" : " " + scaled.group(2));
      }
    }
    if (!spelled.isEmpty()) {
      header.addText(key, spelled, "the unit of " + owner, losses);
    }
  }
}
