package io.github.asdf4j.astro.internal.abacus;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Something that a path leads to: a halo catalogue, a light cone or a file of particles. */
public interface Product {
  default boolean hasHalos() {
    return true;
  }

  TablePlan halos();

  TablePlan particles();

  static Product open(Path path, CatalogFiles files, Settings settings) {
    return open(path, files, settings, Numbering.ALONE);
  }

  /** Tells a folder by the names in it, and a file by its columns. */
  static Product open(Path path, CatalogFiles files, Settings settings, Numbering numbering) {
    List<DataFile> found = Folders.mainFiles(path, files);
    DataFile first = found.get(0);
    Set<String> names = first.columns().keySet();
    if (names.contains(LightCone.ORIGIN.name())) {
      return new LightCone(first, settings);
    }
    return names.contains(Superslab.COUNT) || files.isFolder(path)
        ? new HaloCatalog(found, settings, numbering)
        : new ParticleFile(first);
  }
}
