package io.github.asdf4j.internal.file;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.io.FileSource;
import io.github.asdf4j.internal.tree.Pointers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The other files that one file leads to. They must lie below its folder, or one that the caller
 * allowed, after links are resolved. Each is opened once, and closed with the first file.
 */
final class Neighbours {
  /** Later files hold no descriptor between reads. */
  private static final int MAX_HELD = 16;

  private final @Nullable Path first;
  private final ReadOptions options;
  private final Map<Path, OpenFile> opened = new HashMap<>();
  private boolean closed;

  Neighbours(@Nullable Path first, ReadOptions options) {
    this.first = first;
    this.options = options;
  }

  synchronized OpenFile open(@Nullable Path referrer, String uri) {
    if (closed) {
      throw new IllegalStateException(first + " is closed");
    }
    Path target = locate(referrer, pathOf(uri), uri);
    OpenFile file = opened.get(target);
    if (file == null) {
      file =
          OpenFile.open(FileSource.open(target, opened.size() < MAX_HELD), target, options, this);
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

  /** The real path of a file or folder that a file names, if it may be read. */
  Path locate(@Nullable Path referrer, String relative, String shown) {
    if (referrer == null || first == null) {
      throw new UnsupportedFeatureException(
          shown + " cannot be followed, because this file was not opened from a folder");
    }
    try {
      Path named = folderOf(referrer).resolve(relative);
      Path target = Files.exists(named) ? named.toRealPath() : named.normalize();
      if (!isAllowed(target, first)) {
        throw new UnsupportedFeatureException(
            shown + " is outside the file's folder; allow its folder to read it");
      } else if (!Files.exists(named)) {
        throw new DamagedFileException("the external file " + shown + " is not found");
      }
      return target;
    } catch (InvalidPathException e) {
      throw new DamagedFileException(shown + " is not a valid file name", e);
    } catch (IOException e) {
      throw new AsdfIoException(shown, e);
    }
  }

  private boolean isAllowed(Path target, Path firstFile) throws IOException {
    for (Path folder : options.allowedFolders()) {
      if (folder.getFileSystem().equals(target.getFileSystem())
          && Files.exists(folder)
          && target.startsWith(folder.toRealPath())) {
        return true;
      }
    }
    return target.startsWith(folderOf(firstFile));
  }

  private static Path folderOf(Path file) throws IOException {
    return Objects.requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
  }

  synchronized void close() {
    closed = true;
    opened.values().forEach(OpenFile::closeOwn);
  }
}
