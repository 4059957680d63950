package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.MismatchException;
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

  /** Tells a folder by the names in it, and a file by its columns. */
  static Product open(Path path, CatalogFiles files, Settings settings) {
    if (!files.isFolder(path)) {
      DataFile file = new DataFile(files, path);
      Set<String> names = file.columns().keySet();
      if (names.contains(LightCone.ORIGIN.name())) {
        return new LightCone(file, settings);
      }
      return names.contains(Superslab.COUNT)
          ? new HaloCatalog(List.of(file), settings)
          : new ParticleFile(file);
    }
    Path lightCone = path.resolve("lc_halo_info.asdf");
    if (files.exists(lightCone)) {
      return new LightCone(new DataFile(files, lightCone), settings);
    }
    Path inner = path.resolve("halo_info");
    List<DataFile> superslabs =
        files.list(files.isFolder(inner) ? inner : path).stream()
            .filter(entry -> Folders.number(entry).isPresent())
            .map(entry -> new DataFile(files, entry))
            .toList();
    if (superslabs.isEmpty()) {
      throw new MismatchException(
          path
              + ": there is no halo_info_NNN.asdf or lc_halo_info.asdf here; name a redshift"
              + " folder, such as SIM/halos/z0.500, or one file");
    }
    return new HaloCatalog(superslabs, settings);
  }
}
