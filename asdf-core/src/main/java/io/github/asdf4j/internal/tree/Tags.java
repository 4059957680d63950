package io.github.asdf4j.internal.tree;

import io.github.asdf4j.UnsupportedFeatureException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tags that the library knows. */
public final class Tags {
  public static final String ASDF = "tag:stsci.edu:asdf/";
  public static final String YAML = "tag:yaml.org,2002:";
  public static final String OMAP = YAML + "omap";
  public static final String BINARY = YAML + "binary";
  public static final String TIMESTAMP = YAML + "timestamp";
  public static final String COMPLEX = ASDF + "core/complex-1.0.0";

  /** Resolves a scalar of any style as if it were plain. */
  public static final String BARE = "!";

  static final String NEWEST_NDARRAY = ASDF + "core/ndarray-1.1.0";
  static final String NEWEST_INTEGER = ASDF + "core/integer-1.1.0";
  public static final String FIRST_ROOT = ASDF + "core/asdf-1.0.0";

  /** What stands between an array and its codec in the history entry for a loss. */
  public static final String LOSSY_NOTE = " was written with the lossy codec ";

  private static final Set<String> NDARRAY = versions("ndarray");
  private static final Set<String> INTEGER = versions("integer");

  private Tags() {}

  private static Set<String> versions(String name) {
    String stem = ASDF + "core/" + name;
    return Set.of(stem + "-1.0.0", stem + "-1.1.0", stem + "-1.2.0");
  }

  private static boolean isBefore(String standard, int minor) {
    return standard.matches("1\\.[0-" + (minor - 1) + "]\\..*");
  }

  public static String root(String standard) {
    return isBefore(standard, 2) ? FIRST_ROOT : ASDF + "core/asdf-1.1.0";
  }

  public static boolean hasFloat16(String standard) {
    return !isBefore(standard, 6);
  }

  /** Whether keys must be strings, integers or booleans. */
  public static boolean restrictsKeys(String standard) {
    return !isBefore(standard, 6);
  }

  /** The version of an ndarray or integer tag that a standard has. */
  public static String inStandard(String tag, String standard) {
    return tag.substring(0, tag.lastIndexOf('-')) + (isBefore(standard, 6) ? "-1.0.0" : "-1.1.0");
  }

  public static boolean isNdarray(@Nullable String tag) {
    return tag != null && NDARRAY.contains(tag);
  }

  /** Whether a tag is one that the compression module reads. */
  public static boolean isZarr(@Nullable String tag) {
    return "asdf://asdf-format.org/zarr/tags/zarr-1.0.0".equals(tag)
        || "asdf://stsci.edu/example-project/tags/zarr-1.0.0".equals(tag);
  }

  public static UnsupportedFeatureException zarrIsMissing() {
    return new UnsupportedFeatureException(
        "Zarr arrays need the module io.github.asdf4j:asdf-compression");
  }

  public static boolean isInteger(@Nullable String tag) {
    return tag != null && INTEGER.contains(tag);
  }
}
