package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Node;
import java.nio.file.Path;

/** A simulation's parameters. Each is looked up only by the columns that need it. */
record Header(Path file, Node node) {
  double boxSize() {
    return positive("BoxSize");
  }

  double velocityScale() {
    return positive("VelZSpace_to_kms");
  }

  /** Files give this count as a float. */
  double particlesPerSide() {
    return Math.rint(positive("ppd"));
  }

  private double positive(String key) {
    double value = node.find("/" + key).map(Node::asDouble).orElse(Double.NaN);
    if (!(value > 0 && Double.isFinite(value))) {
      throw new DamagedFileException(file + ": the header needs a positive number as " + key);
    }
    return value;
  }
}
