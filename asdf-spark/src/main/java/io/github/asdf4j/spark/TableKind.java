package io.github.asdf4j.spark;

import io.github.asdf4j.ReadOptions;
import java.util.List;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.hadoop.conf.Configuration;
import java.io.IOException;
import java.io.Serializable;
/** A kind of table that files hold. The driver lists its units, and tasks open them. */
interface TableKind extends Serializable {
  /** The kind that a reader's options ask for. */
  static TableKind of(CaseInsensitiveStringMap options) {
    return new StoredTables(options.get("table"));
  }

  /** The units of work under the paths that the user gave, in a fixed order. */
  default List<Unit> units(Listing listing) throws IOException {
    return listing.files().stream().map(Unit::of).toList();
  }

  /** Opens a unit. It should decode nothing, and must give the same rows every time. */
  OpenTable open(Unit unit, Configuration hadoop, ReadOptions options);

  /** Whether several tasks may share the rows of a large unit. */
  default boolean isSplittable() {
    return true;
  }
}
