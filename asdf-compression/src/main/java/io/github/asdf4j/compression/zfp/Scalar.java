package io.github.asdf4j.compression.zfp;

import io.github.asdf4j.Datatype.Kind;
import java.util.Locale;

/**
 * zfp's four types. Blocks hold every type in the top bits of a {@code long}, so that one coder
 * serves all and 32-bit sums wrap as they should.
 */
enum Scalar {
  INT32(Kind.INT32, 32, 0),
  INT64(Kind.INT64, 64, 0),
  FLOAT32(Kind.FLOAT32, 32, 8),
  FLOAT64(Kind.FLOAT64, 64, 11);

  final Kind kind;
  final int width;
  final int exponentBits;

  Scalar(Kind kind, int width, int exponentBits) {
    this.kind = kind;
    this.width = width;
    this.exponentBits = exponentBits;
  }

  static Scalar of(Kind kind) {
    for (Scalar scalar : values()) {
      if (scalar.kind == kind) {
        return scalar;
      }
    }
    throw new IllegalArgumentException(
        "zfp holds int32, int64, float32 and float64, not " + kind.name().toLowerCase(Locale.ROOT));
  }

  boolean isFloat() {
    return exponentBits > 0;
  }

  int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  /** The width of the reversible coder's count of planes. */
  int precisionBits() {
    return width == 32 ? 5 : 6;
  }

  /** The bits of a {@code long} that a value occupies. */
  long mask() {
    return -1L << (64 - width);
  }
}
