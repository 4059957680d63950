package io.github.asdf4j.astro;

import io.github.asdf4j.Node;
import java.util.List;

/** The tags that make up tables, in any version. */
enum Tag {
  TABLE(
      "tag:astropy.org:astropy/table/table-",
      "tag:stsci.edu:asdf/core/table-",
      "tag:stsci.edu:asdf/table/table-"),
  COLUMN("tag:stsci.edu:asdf/core/column-", "tag:stsci.edu:asdf/table/column-"),
  ARRAY_COLUMN("tag:astropy.org:astropy/table/ndarraymixin-"),
  QUANTITY(
      "tag:stsci.edu:asdf/unit/quantity-",
      "tag:astropy.org:astropy/coordinates/angle-",
      "tag:astropy.org:astropy/coordinates/latitude-",
      "tag:astropy.org:astropy/coordinates/longitude-"),
  MAGNITUDE_UNIT("tag:astropy.org:astropy/units/magunit-"),
  TIME("tag:stsci.edu:asdf/time/time-"),
  TIME_DELTA("tag:astropy.org:astropy/time/timedelta-"),
  SKY_COORD("tag:astropy.org:astropy/coordinates/skycoord-"),
  /** Nodes whose arrays are parameters, however alike their lengths. */
  MODEL(
      "tag:stsci.edu:asdf/transform/",
      "tag:stsci.edu:gwcs/",
      "tag:astropy.org:astropy/coordinates/");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> prefixes;

  Tag(String... prefixes) {
    this.prefixes = List.of(prefixes);
  }

  boolean marks(Node node) {
    String tag = node.tag().orElse("");
    for (String prefix : prefixes) {
      if (tag.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
