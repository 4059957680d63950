package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.spi.Location;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files in a folder of particles, and the identifiers that go with positions. */
final class ParticleFolders {
  private static final Pattern PARTICLES =
      Pattern.compile("(?!\\.)(.*[_.])?(rv|pid|pack9)([_.].*)?\\.asdf");

  private ParticleFolders() {}

  static boolean holdsParticles(String name) {
    return PARTICLES.matcher(name).matches();
  }

  /** The name of a file or folder of identifiers, given that of the positions. */
  private static String forIdentifiers(String name) {
    return name.replaceFirst("(?<![^_.])rv(?![^_.])", "pid")
        .replaceFirst("pack9$", "pack9_pid")
        .replaceFirst("pack9\\.asdf$", "pack9.pid.asdf");
  }

  private static String forPositions(String name) {
    return name.replaceFirst("pack9[_.]pid", "pack9").replaceFirst("(?<![^_.])pid(?![^_.])", "rv");
  }

  /** The file in the sibling folder, if there is such a folder. The file itself may be missing. */
  private static Optional<Location> twin(Location file, UnaryOperator<String> rename) {
    return file.parent()
        .filter(folder -> !rename.apply(folder.fileName()).equals(folder.fileName()))
        .map(folder -> folder.sibling(rename.apply(folder.fileName())))
        .filter(Location::isFolder)
        .map(folder -> folder.resolve(rename.apply(file.fileName())));
  }

  static Optional<Location> identifiers(Location positions) {
    return twin(positions, ParticleFolders::forIdentifiers);
  }

  /** For a file of identifiers its positions' file, if they have a folder; otherwise itself. */
  private static Location leading(Location file) {
    Location positions = twin(file, ParticleFolders::forPositions).orElse(file);
    if (!positions.exists()) {
      throw new MismatchException(
          positions + ": it is missing; to read identifiers without positions, name their files");
    }
    return positions;
  }

  /** The files of a folder and of its sibling, each pair by its positions. */
  static List<Location> files(Location folder) {
    Map<String, Location> found = new TreeMap<>();
    String name = folder.absolute().fileName();
    Stream.of(name, forPositions(name), forIdentifiers(name))
        .distinct()
        .map(other -> other.equals(name) ? folder : folder.absolute().sibling(other))
        .filter(Location::isFolder)
        .flatMap(one -> one.list().stream())
        .filter(entry -> holdsParticles(entry.fileName()))
        .map(ParticleFolders::leading)
        .forEach(file -> found.putIfAbsent(file.fileName(), file));
    return List.copyOf(found.values());
  }
}
