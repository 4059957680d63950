package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.validate.ChecksumList;
import io.github.asdf4j.spi.Location;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that belong with a {@code halo_info} file. */
final class Folders {
  private static final Pattern HALO_INFO = Pattern.compile("halo_info_(\\d+)\\.asdf");
  private static final Pattern LIGHT_CONE = Pattern.compile("lc_halo_info.*\\.asdf");
  private static final Pattern SLAB = Pattern.compile("(?:slab|.*_[AB]_)(\\d+)(?:\\..*)?\\.asdf");

  private static final String SUBSET = "; to read only some superslabs, name their files";

  private Folders() {}

  /** The files that some paths lead to, each once, in the order given. */
  static List<DataFile> mainFiles(List<Location> paths, CatalogFiles files) {
    Map<Location, DataFile> found = new LinkedHashMap<>();
    for (Location path : paths) {
      for (DataFile file : mainFiles(path, files)) {
        found.putIfAbsent(file.path().absolute(), file);
      }
    }
    return List.copyOf(found.values());
  }

  /**
   * The file that a path names, or a folder's light cone, superslabs or particles; at least one.
   */
  private static List<DataFile> mainFiles(Location path, CatalogFiles files) {
    if (!path.isFolder()) {
      return List.of(new DataFile(files, path));
    }
    Location lightCone = path.resolve("lc_halo_info.asdf");
    List<DataFile> lightCones =
        (lightCone.exists() ? List.of(lightCone) : path.list())
            .stream()
                .filter(entry -> LIGHT_CONE.matcher(entry.fileName()).matches())
                .map(entry -> new DataFile(files, entry))
                .toList();
    if (!lightCones.isEmpty()) {
      return lightCones;
    }
    Location inner = path.resolve("halo_info");
    Location folder = inner.isFolder() ? inner : path;
    List<DataFile> superslabs =
        folder.list().stream()
            .filter(entry -> number(entry).isPresent())
            .map(entry -> new DataFile(files, entry))
            .toList();
    if (!superslabs.isEmpty()) {
      requireAll(folder, superslabs, HALO_INFO, files);
      requireOneBox(superslabs, SUBSET);
      return superslabs;
    }
    List<Location> aurora = AuroraFolders.files(path);
    if (!aurora.isEmpty()) {
      return AuroraFolders.whole(path, aurora, files);
    }
    List<DataFile> particles =
        ParticleFolders.files(path).stream().map(entry -> new DataFile(files, entry)).toList();
    if (particles.isEmpty()) {
      return byContent(path, files);
    }
    Location home = particles.get(0).path().parent().orElse(path);
    // A light cone's files are named by their steps, and each has its own redshift.
    if (particles.stream().allMatch(file -> SLAB.matcher(file.path().fileName()).matches())) {
      requireAll(home, particles, SLAB, files);
      requireOneBox(particles, SUBSET);
    } else {
      requireListed(home, particles, ParticleFolders::holdsParticles, files);
    }
    return particles;
  }

  /** No rule is known for the names of AbacusAurora's light cones. */
  private static List<DataFile> byContent(Location folder, CatalogFiles files) {
    List<String> dataSets = AuroraFolders.dataSets(folder, 2).limit(4).map(Location::name).toList();
    if (!dataSets.isEmpty()) {
      throw new MismatchException(
          folder
              + ": name one of the data sets below it, such as "
              + String.join(" or ", dataSets));
    }
    List<Location> found = AuroraFolders.asdfFiles(folder);
    if (found.isEmpty()
        || files.withUnchecked(found.get(0), file -> AuroraProduct.in(file.tree())).isEmpty()) {
      throw new MismatchException(
          folder
              + ": there is no halo or particle file here; name a redshift folder, such as"
              + " SIM/halos/z0.500, a folder of rv, pid or pack9 files or of col folders, or one file");
    }
    return AuroraFolders.whole(folder, found, files);
  }

  /** Whether the names in a folder are those of a product. No file is opened. */
  static boolean holdsProduct(Location folder) {
    return folder.resolve("halo_info").isFolder()
        || !AuroraFolders.files(folder).isEmpty()
        || folder.list().stream()
            .anyMatch(
                entry ->
                    number(entry).isPresent()
                        || LIGHT_CONE.matcher(entry.fileName()).matches()
                        || ParticleFolders.holdsParticles(entry.fileName()));
  }

  /** Superslabs count from 0. Only the folder's list tells that the last one is missing. */
  private static void requireAll(
      Location folder, List<DataFile> superslabs, Pattern series, CatalogFiles files) {
    Set<BigInteger> numbers = new HashSet<>();
    for (DataFile superslab : superslabs) {
      if (!numbers.add(
          new BigInteger(series.matcher(superslab.path().fileName()).replaceFirst("$1")))) {
        throw new MismatchException(superslab.path() + ": another file has its number" + SUBSET);
      }
    }
    requireListed(folder, superslabs, series.asMatchPredicate(), files);
    for (int i = 0; i < numbers.size(); i++) {
      if (!numbers.contains(BigInteger.valueOf(i))) {
        String name =
            superslabs
                .get(0)
                .path()
                .fileName()
                .replaceFirst("\\d+", String.format(Locale.ROOT, "%03d", i));
        throw new MismatchException(folder + ": " + name + " is missing" + SUBSET);
      }
    }
  }

  private static void requireListed(
      Location folder, List<DataFile> found, Predicate<String> belongs, CatalogFiles files) {
    Set<String> absent = new TreeSet<>(files.checks().listed(folder).keySet());
    absent.removeIf(belongs.negate());
    found.forEach(file -> absent.remove(file.path().fileName()));
    if (!absent.isEmpty()) {
      throw new MismatchException(
          "%s: %s lists %s, which is missing%s"
              .formatted(folder, ChecksumList.NAME, absent.iterator().next(), SUBSET));
    }
  }

  static void requireOneBox(List<DataFile> superslabs, String remedy) {
    Header first = null;
    for (DataFile superslab : superslabs) {
      CatalogFiles files = superslab.files();
      Location path = superslab.path();
      try {
        Header header = files.withUnchecked(path, file -> Header.of(path, file.tree()));
        Optional<String> conflict = first == null ? Optional.empty() : header.conflict(first);
        if (first != null && conflict.isPresent() && isSound(first.file(), files)) {
          files.checks().check(path);
          throw new MismatchException(conflict.get() + ", so they are not one catalogue" + remedy);
        } else if (first == null || conflict.isPresent()) {
          first = header;
        }
      } catch (DamagedFileException e) {
        // Whoever reads this superslab meets the damage, and the others stay readable.
      }
    }
  }

  private static boolean isSound(Location file, CatalogFiles files) {
    try {
      files.checks().check(file);
      return true;
    } catch (DamagedFileException e) {
      return false;
    }
  }

  /** The superslab's number as its name spells it, if this is a {@code halo_info} file. */
  static Optional<String> number(Location file) {
    Matcher name = HALO_INFO.matcher(file.fileName());
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }

  /** The file of a kind such as {@code halo_rv_A}, which must exist. */
  static DataFile subsample(DataFile halos, String kind) {
    DataFile file = sibling(halos, redshift(halos).resolve(kind), kind);
    if (!file.exists()) {
      throw new MismatchException(
          file.path()
              + ": the particle file is missing"
              + (kind.contains("_rv_")
                  ? "; without it, choose columns other than pos and vel"
                  : ""));
    }
    return file.goingWith(halos.header());
  }

  /** Those of a subsample's files that exist. */
  static List<Location> subsampleFiles(DataFile halos, String sample) {
    return Stream.of("halo_rv_" + sample, "halo_pid_" + sample)
        .map(kind -> sibling(halos, redshift(halos).resolve(kind), kind))
        .filter(DataFile::exists)
        .map(DataFile::path)
        .toList();
  }

  /** The file of the kind {@code cleaned_halo_info} or {@code cleaned_rvpid}, which must exist. */
  static DataFile cleaning(DataFile halos, String kind) {

    DataFile file;
    try {
      Location folder = cleaningFolder(halos);
      boolean nested = folder.resolve("cleaned_halo_info").isFolder();
      file = sibling(halos, nested ? folder.resolve(kind) : folder, kind);
      if (!file.exists()) {
        throw missing(file, "the cleaning file is missing");
      }
    } catch (MismatchException e) {
      throw Faults.with(e, Remedy.SKIP_CLEANING);
    }
    return file.goingWith(halos.header());
  }

  private static AsdfException missing(DataFile file, String reason) {
    return Faults.at(new MismatchException(reason), file.path().toString(), "");
  }

  private static Location cleaningFolder(DataFile halos) {
    Optional<Location> given = halos.files().cleaningFolder();
    if (given.isPresent()) {
      return within(given.get(), redshift(halos));
    }
    Deque<String> below = new ArrayDeque<>();
    Location above = halos.path().parent().isPresent() ? redshift(halos) : null;
    for (; above != null; above = above.parent().orElse(null)) {
      Location folder = above.resolve("cleaning");
      if (folder.isFolder()) {
        while (!below.isEmpty()) {
          String name = below.pop();
          // abacusutils leaves out the folder above the redshift, whatever its name.
          boolean leftOut =
              below.size() == 1 && (name.equals("halos") || !folder.resolve(name).isFolder());
          folder = leftOut ? folder : folder.resolve(name);
        }
        return folder;
      }
      below.push(above.fileName());
    }
    throw missing(halos, "no folder above has a cleaning folder");
  }

  /** The deepest of {@code z0.500}, {@code SIM/z0.500} and so on in a folder, or else itself. */
  private static Location within(Location given, Location redshift) {
    Location found =
        given.fileName().equals("cleaned_halo_info") ? given.parent().orElse(given) : given;
    String tail = redshift.fileName();
    Location above = redshift.parent().flatMap(Location::parent).orElse(null);
    while (true) {
      found = given.resolve(tail).isFolder() ? given.resolve(tail) : found;
      if (above == null || above.fileName().isEmpty()) {
        return found;
      }
      tail = above.fileName() + "/" + tail;
      above = above.parent().orElse(null);
    }
  }

  private static Location redshift(DataFile halos) {
    Location folder = halos.path().absolute().sibling("halo_info");
    return folder.parent().flatMap(Location::parent).orElse(folder);
  }

  private static DataFile sibling(DataFile halos, Location folder, String kind) {
    Optional<String> number = number(halos.path());
    if (number.isEmpty()) {
      throw missing(
          halos, "the name is not halo_info_NNN.asdf, so its " + kind + " file cannot be found");
    }
    return new DataFile(halos.files(), folder.resolve(kind + "_" + number.get() + ".asdf"));
  }
}
