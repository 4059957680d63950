package io.github.asdf4j.astro.internal.abacus;

import java.io.Serializable;
import java.util.Map;

/**
 * Where one superslab stands in a larger catalogue.
 *
 * @param firstHalo the row of its first halo
 * @param firstParticles the row of its first particle by subsample, if not its own
 */
public record Numbering(long firstHalo, Map<String, Long> firstParticles) implements Serializable {
  public static final Numbering ALONE = new Numbering(0, Map.of());
}
