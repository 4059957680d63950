package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.UnsupportedFeatureException;
import java.util.List;
import java.util.Locale;

/**
 * One slot of a Blosc2 filter pipeline.
 *
 * @param meta the slot's parameter, of which a header holds the lowest byte
 */
public record Filter(int id, int meta) {
  /** The slots in a header. */
  public static final int SLOTS = 6;

  static final int SHUFFLE = 1;
  static final int BIT_SHUFFLE = 2;
  static final int DELTA = 3;
  static final int TRUNC_PREC = 4;
  static final int NDCELL = 32;
  static final int NDMEAN = 33;
  static final int FIRST_BYTE_DELTA = 34;
  static final int BYTE_DELTA = 35;
  static final int INT_TRUNC = 36;

  private static final List<Integer> WRITABLE =
      List.of(SHUFFLE, BIT_SHUFFLE, DELTA, BYTE_DELTA, TRUNC_PREC, INT_TRUNC);

  /** A filter that can be written. */
  public static Filter named(String name, int meta) {
    List<String> names = WRITABLE.stream().map(id -> new Filter(id, 0).name()).toList();
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "blosc2 has no filter '" + name + "'; it has " + String.join(", ", names));
    }
    return new Filter(WRITABLE.get(names.indexOf(name)), meta);
  }

  /** The name in lower case. */
  public String name() {
    return switch (id) {
      case SHUFFLE -> "shuffle";
      case BIT_SHUFFLE -> "bitshuffle";
      case DELTA -> "delta";
      case TRUNC_PREC -> "trunc_prec";
      case NDCELL -> "ndcell";
      case NDMEAN -> "ndmean";
      case FIRST_BYTE_DELTA, BYTE_DELTA -> "bytedelta";
      case INT_TRUNC -> "int_trunc";
      default -> String.format(Locale.ROOT, "filter-%d", id);
    };
  }

  /** Whether this clears bits, which leaves nothing to undo. */
  boolean truncates() {
    return id == TRUNC_PREC || id == INT_TRUNC;
  }

  /** The width that a byte shuffle or bytedelta works by. */
  int width(int typeSize) {
    return meta == 0 ? typeSize : meta;
  }

  UnsupportedFeatureException unsupported() {
    return new UnsupportedFeatureException(
        "the Blosc2 chunk uses the filter plug-in " + id + ", which is not supported");
  }
}
