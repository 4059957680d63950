package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.Location;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Walks a tree of folders, in name order and with each folder before its content. A folder that
 * cannot be listed is handed to {@code faults}, and stops no other.
 */
public final class FileTree {
  /** How the names of our own temporary files, locks and stamps begin. No walk shows them. */
  public static final String OWN = ".asdf4j-";

  /** What is at a name. A pipe or a device counts as a file. */
  public enum Kind {
    FILE,
    FOLDER,
    LINK
  }

  /** Something below the root, with its path from there, which has {@code /} between its parts. */
  public record Entry(Location location, String relative, Kind kind) {
    /** Whether it is named as an ASDF file. In {@code ._NAME}, macOS keeps attributes. */
    public boolean isAsdf() {
      return kind != Kind.FOLDER
          && !location.fileName().startsWith("._")
          && relative.toLowerCase(Locale.ROOT).endsWith(".asdf");
    }
  }

  private final List<Entry> found = new ArrayList<>();
  private final Set<String> entered = new HashSet<>();
  private final boolean exact;
  private final Consumer<AsdfException> faults;

  private FileTree(boolean exact, Consumer<AsdfException> faults) {
    this.exact = exact;
    this.faults = faults;
  }

  /** All that a tree consists of: hidden names too, and links as links, which are not followed. */
  public static List<Entry> exact(Location root, Consumer<AsdfException> faults) {
    return new FileTree(true, faults).enter(root, "");
  }

  /** What a reader sees: no hidden names, and links followed, except around a loop. */
  public static List<Entry> visible(Location root, Consumer<AsdfException> faults) {
    return new FileTree(false, faults).enter(root, "");
  }

  /** The visible {@code .asdf} files. */
  public static List<Entry> asdfFiles(Location root, Consumer<AsdfException> faults) {
    return visible(root, faults).stream().filter(Entry::isAsdf).toList();
  }

  private List<Entry> enter(Location folder, String prefix) {
    String identity =
        folder.path().map(path -> LocalFiles.real(path).toString()).orElse(folder.name());
    if (entered.add(identity)) {
      for (Location child : children(folder)) {
        if (!child.fileName().startsWith(exact ? OWN : ".")) {
          visit(child, prefix + child.fileName());
        }
      }
      entered.remove(identity);
    }
    return found;
  }

  private List<Location> children(Location folder) {
    CancelledException.check();
    try {
      return folder.list();
    } catch (AsdfException e) {
      faults.accept(Faults.at(e, folder.name(), ""));
      return List.of();
    }
  }

  private void visit(Location place, String relative) {
    if (exact && place.path().filter(Files::isSymbolicLink).isPresent()) {
      found.add(new Entry(place, relative, Kind.LINK));
    } else if (place.isFolder()) {
      found.add(new Entry(place, relative, Kind.FOLDER));
      enter(place, relative + "/");
    } else {
      found.add(new Entry(place, relative, Kind.FILE));
    }
  }
}
