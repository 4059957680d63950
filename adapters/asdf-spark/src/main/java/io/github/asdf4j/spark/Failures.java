package io.github.asdf4j.spark;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Remedy;
import java.io.FileNotFoundException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what a failure in a unit leads to. */
record Failures(boolean ignoreCorrupt, boolean ignoreMissing) implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

  /** Follows the reader's option, or else the session's setting. */
  static Failures of(CaseInsensitiveStringMap options, SQLConf settings) {
    return new Failures(
        options.getBoolean("ignoreCorruptFiles", settings.ignoreCorruptFiles()),
        options.getBoolean("ignoreMissingFiles", settings.ignoreMissingFiles()));
  }

  /**
   * Returns if the unit is to be skipped, and otherwise throws with its name. Only damage and
   * absence are skipped: a storage outage or a missing codec would silently lose sound files.
   */
  void skipOrThrow(Unit unit, AsdfException failure) {
    AsdfException named = failure.inFile(unit.path()).reworded(Failures::advice);
    boolean damage =
        failure instanceof DamagedFileException || failure.getCause() instanceof ChecksumException;
    boolean missing =
        failure.getCause() instanceof FileNotFoundException
            || failure.getCause() instanceof NoSuchFileException;
    if (!(ignoreCorrupt && damage) && !(ignoreMissing && missing)) {
      throw named;
    }
    LOG.warn("Skipping the rest of a file: {}", named.getMessage());
  }

  /** A remedy as an option of the reader, where there is one. */
  static String advice(Remedy remedy) {
    return switch (remedy) {
      case SKIP_CLEANING -> "setting the option 'clean' to false reads the halos without cleaning";
      case SKIP_CHECKS -> "setting the option 'verify' to false reads it as it is";
      case CHOOSE_PRODUCT -> "choose one with the option 'product'";
      case CHOOSE_COLUMNS -> "leave it out with select or drop";
      case ALLOW_FOLDER, ACCEPT_LOSS, CHOOSE_POINTER -> "";
    };
  }
}
