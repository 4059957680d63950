package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.spi.Location;
import java.util.List;

/** Something that a path leads to: a halo catalogue, a light cone or files of particles. */
public interface Product {
  default boolean hasHalos() {
    return true;
  }

  TablePlan halos();

  TablePlan particles();

  static Product open(List<Location> paths, CatalogFiles files, Settings settings) {
    return open(paths, files, settings, Numbering.ALONE);
  }

  /** Tells a folder by the names in it, and a file by its columns. */
  static Product open(
      List<Location> paths, CatalogFiles files, Settings settings, Numbering numbering) {
    List<DataFile> found = Folders.mainFiles(paths, files);
    DataFile first = found.get(0);
    for (DataFile file : found) {
      if (file.columns().containsKey(LightCone.ORIGIN.name())) {
        if (found.size() > 1) {
          throw new MismatchException(file.path() + ": a halo light cone is opened on its own");
        }
        return new LightCone(file, settings);
      }
    }
    boolean inFolder = numbering.inFolder() || paths.get(0).isFolder();
    return first.columns().containsKey(Superslab.COUNT)
            || (inFolder && Folders.number(first.path()).isPresent())
        ? new HaloCatalog(found, settings, numbering)
        : new ParticleFiles(found, inFolder);
  }
}
