package io.github.asdf4j.internal.tree;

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

  private static final Set<String> NDARRAY = versions("ndarray");
  private static final Set<String> INTEGER = versions("integer");

  private Tags() {}

  private static Set<String> versions(String name) {
    String stem = ASDF + "core/" + name;
    return Set.of(stem + "-1.0.0", stem + "-1.1.0", stem + "-1.2.0");
  }

  public static boolean isNdarray(@Nullable String tag) {
    return tag != null && NDARRAY.contains(tag);
  }

  public static boolean isInteger(@Nullable String tag) {
    return tag != null && INTEGER.contains(tag);
  }
}
