package io.github.asdf4j.internal.file;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.io.FileSource;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The other files that one file leads to. They must lie below its folder, or one that the caller
 * allowed, after links are resolved. Each is opened once, and closed with the first file.
 */
final class Neighbours {
  /** Later files hold no descriptor between reads. */
  private static final int MAX_HELD = 16;

  private final @Nullable Location first;
  private final ReadOptions options;
  private final Map<Location, OpenFile> opened = new HashMap<>();
  private boolean closed;

  Neighbours(@Nullable Location first, ReadOptions options) {
    this.first = first;
    this.options = options;
  }

  synchronized OpenFile open(@Nullable Location referrer, String uri) {
    if (closed) {
      throw new IllegalStateException(first + " is closed");
    }
    Location target = locate(referrer, pathOf(uri), uri);
    OpenFile file = opened.get(target);
    if (file == null) {
      boolean hold = opened.size() < MAX_HELD;
      ByteSource source =
          target.path().map(path -> FileSource.open(path, hold)).orElseGet(target::open);
      file = OpenFile.open(source, target, options, this);
      opened.put(target, file);
    }
    return file;
  }

  static String pathOf(String uri) {
    Matcher local = Pattern.compile("(?is)file:(?://(?:localhost)?(?=/))?(?!//)(.*)").matcher(uri);
    if (local.matches()) {
      return Pointers.percentDecode(local.group(1));
    } else if (uri.startsWith("fits:")) {
      throw new UnsupportedFeatureException(
          uri + " is in a FITS file that does not hold this tree");
    } else if (uri.matches("(?s)([A-Za-z][A-Za-z0-9+.-]*:|//).*")) {
      throw new UnsupportedFeatureException(uri + " is remote and is not followed");
    }
    return Pointers.percentDecode(uri);
  }

  /** The real place of a file or folder that a file names, if it may be read. */
  Location locate(@Nullable Location referrer, String relative, String shown) {
    if (referrer == null || first == null || first.parent().isEmpty()) {
      throw new UnsupportedFeatureException(
          shown + " cannot be followed, because this file was not opened from a folder");
    }
    try {
      Location named = folderOf(referrer).resolve(relative);
      Location target = named.path().isPresent() && named.exists() ? real(named) : named.absolute();
      if (!isAllowed(target, first)) {
        throw Faults.with(
            new UnsupportedFeatureException(shown + " is outside the file's folder"),
            Remedy.ALLOW_FOLDER);
      } else if (!named.exists()) {
        throw new DamagedFileException("the external file " + shown + " is not found");
      }
      return target;
    } catch (InvalidPathException e) {
      throw new DamagedFileException(shown + " is not a valid file name", e);
    } catch (IOException e) {
      throw new AsdfIoException(shown, e);
    }
  }

  private boolean isAllowed(Location target, Location firstFile) throws IOException {
    for (Path folder : options.allowedFolders()) {
      if (Files.exists(folder) && isWithin(target, Location.of(folder.toRealPath()))) {
        return true;
      }
    }
    return isWithin(target, folderOf(firstFile));
  }

  /** A plug-in's location may keep {@code ..} in its name, and its parents then mislead. */
  private static boolean isWithin(Location place, Location folder) {
    return Stream.iterate(place, Objects::nonNull, inner -> inner.parent().orElse(null))
        .takeWhile(inner -> inner.equals(folder) || !inner.fileName().equals(".."))
        .anyMatch(folder::equals);
  }

  private static Location folderOf(Location file) throws IOException {
    return real(file.parent().orElseThrow());
  }

  private static Location real(Location place) throws IOException {
    Optional<Path> path = place.path();
    return path.isPresent() ? Location.of(path.get().toRealPath()) : place.absolute();
  }

  synchronized void close() {
    closed = true;
    opened.values().forEach(OpenFile::closeOwn);
  }
}
