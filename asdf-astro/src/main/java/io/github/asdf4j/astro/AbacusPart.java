package io.github.asdf4j.astro;

import io.github.asdf4j.astro.AbacusCatalog.Options;
import io.github.asdf4j.astro.internal.abacus.CatalogFiles;
import io.github.asdf4j.astro.internal.abacus.Numbering;
import io.github.asdf4j.astro.internal.abacus.Shard;
import io.github.asdf4j.spi.Location;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/**
 * A run of a catalogue's halos or particles that another process can read without the other
 * superslabs. Its {@code halo} and {@code npstart} have the values of the whole catalogue.
 */
public final class AbacusPart implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String file;
  private final String[] subsamples;
  private final Numbering numbering;
  private final long bytes;
  private final boolean divisible;

  private AbacusPart(Shard shard, CatalogFiles files) {
    file = shard.file().name();
    subsamples = shard.subsamples().toArray(String[]::new);
    numbering = shard.numbering();
    bytes = shard.bytes();
    divisible =
        shard.isDivisible(
            files, block -> files.options().verify() && ScanPart.isCheckedWhole(block));
  }

  /** The parts of the halos of what {@link AbacusCatalog#openAll} opens, in row order. */
  public static List<AbacusPart> ofHalos(List<Location> paths, Options options) {
    return plan(options, files -> Shard.ofHalos(paths, files, options.settings));
  }

  /** The parts of the particles of what {@link AbacusCatalog#openAll} opens, in row order. */
  public static List<AbacusPart> ofParticles(List<Location> paths, Options options) {
    return plan(options, files -> Shard.ofParticles(paths, files, options.settings));
  }

  private static List<AbacusPart> plan(Options options, Function<CatalogFiles, List<Shard>> cut) {
    try (CatalogFiles files = options.filesForPlanning()) {
      return cut.apply(files).stream().map(shard -> new AbacusPart(shard, files)).toList();
    }
  }

  /** The {@linkplain Location#name name} of the file to open. */
  public String file() {
    return file;
  }

  /** About how much its rows take on disk. */
  public long bytes() {
    return bytes;
  }

  /** Whether processes can {@linkplain Scan#split share} its rows without repeating their work. */
  public boolean isDivisible() {
    return divisible;
  }

  /**
   * Opens a catalogue of this part's rows.
   *
   * @param location where this process finds {@link #file}
   * @param options those that it was planned with; the part has its own subsamples
   */
  public AbacusCatalog open(Location location, Options options) {
    return AbacusCatalog.open(List.of(location), options.withSubsamples(subsamples), numbering);
  }
}
