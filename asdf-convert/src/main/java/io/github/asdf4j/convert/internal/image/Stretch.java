package io.github.asdf4j.convert.internal.image;

import java.util.Locale;

/** How values between the limits become shades of grey. The curves are astropy's defaults. */
public enum Stretch {
  LINEAR,
  SQRT,
  LOG,
  ASINH;

  /** The stretch that a user typed. */
  public static Stretch named(String name) {
    for (Stretch stretch : values()) {
      if (stretch.toString().equalsIgnoreCase(name)) {
        return stretch;
      }
    }
    throw new IllegalArgumentException(
        "the stretch must be linear, sqrt, log or asinh, not '" + name + "'");
  }

  /** Maps 0 to 1 onto itself. */
  double apply(double share) {
    return switch (this) {
      case LINEAR -> share;
      case SQRT -> Math.sqrt(share);
      case LOG -> Math.log1p(1000 * share) / Math.log1p(1000);
      case ASINH -> asinh(10 * share) / asinh(10);
    };
  }

  private static double asinh(double x) {
    return Math.log(x + Math.sqrt(x * x + 1));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
