package io.github.asdf4j.compression.zfp;

/** The four bounds on each block, to which every mode comes down. */
record Limits(int minBits, int maxBits, int maxPrecision, int minExponent) {
  /** No block needs more bits. */
  static final int FULL_BITS = 16658;

  static final int FULL_PRECISION = 64;

  /** A smaller exponent selects the reversible coder. */
  static final int LEAST_EXPONENT = -1074;

  static final Limits NONE = open(FULL_PRECISION, LEAST_EXPONENT);

  static Limits open(int maxPrecision, int minExponent) {
    return new Limits(1, FULL_BITS, maxPrecision, minExponent);
  }

  static Limits fixed(int bits) {
    return new Limits(bits, bits, FULL_PRECISION, LEAST_EXPONENT);
  }

  boolean isOpen() {
    return minBits <= 1 && maxBits >= FULL_BITS;
  }

  boolean isFixedRate() {
    return minBits == maxBits;
  }

  boolean isReversible() {
    return minExponent < LEAST_EXPONENT;
  }

  /** The planes of a lossy floating-point block. */
  int planes(int exponent, int rank) {
    return Math.min(maxPrecision, Math.max(0, exponent - minExponent + 2 * rank + 2));
  }

  /** The most bits that a block spends before its planes. */
  int leadingBits(Scalar type) {
    int exponent = type.isFloat() ? type.exponentBits + (isReversible() ? 2 : 1) : 0;
    return exponent + (isReversible() ? type.precisionBits() : 0);
  }

  /** The most bits that a block takes. */
  int longestBlock(Scalar type, int rank) {
    int planes = ((Math.min(maxPrecision, type.width) + 1) << (2 * rank)) - 1;
    return Math.max(minBits, Math.min(maxBits, leadingBits(type) + planes));
  }

  /**
   * @throws IllegalArgumentException if no stream of this type can have these limits
   */
  void check(Scalar type) {
    int least = Math.max(1, Math.max(minBits, leadingBits(type)));
    if (maxBits < least) {
      throw new IllegalArgumentException(
          "a block may take at most " + maxBits + " bits, but needs at least " + least);
    }
    if (maxPrecision > FULL_PRECISION) {
      throw new IllegalArgumentException("the precision " + maxPrecision + " is above 64");
    }
  }
}
