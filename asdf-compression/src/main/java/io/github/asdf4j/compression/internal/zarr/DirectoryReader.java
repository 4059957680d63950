package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.file.TaggedStorage;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a Zarr directory of either format as a tree. Only its metadata is read at once. */
public final class DirectoryReader {
  /**
   * Added to an array's key, it makes the key of the array's attributes. Alone, it holds those
   * attributes of a group that are named like its members.
   */
  public static final String ATTRIBUTES = "_attributes";

  /** The attribute that names an array's axes, as xarray spells it in format 2. */
  public static final String DIMENSIONS = "_ARRAY_DIMENSIONS";

  private static final int MAX_DEPTH = 100;

  private final Path named;
  private final Path root;
  private final ReadOptions options;

  /** By real path, so that links make aliases. A group that is being read has null. */
  private final Map<Path, @Nullable Member> members = new HashMap<>();

  /** An array with its attributes, or a group as a map that includes its own. */
  private record Member(Object value, Map<String, @Nullable Object> attributes) {
    void putAttributes(Map<String, @Nullable Object> group, String name) {
      if (!attributes.isEmpty()) {
        putBeside(group, name + ATTRIBUTES, attributes);
      }
    }
  }

  /** Lengthens a key until no member has it. */
  private static void putBeside(Map<String, @Nullable Object> group, String key, Object value) {
    String free = key;
    while (group.containsKey(free)) {
      free += "_";
    }
    group.put(free, value);
  }

  private DirectoryReader(Path named, ReadOptions options) {
    this.named = named;
    this.root = real(named);
    this.options = options;
  }

  /** A lone array lands at {@code /data}. A group is a mapping of its attributes and members. */
  public static Node read(Path path, ReadOptions options) {
    DirectoryReader reader = new DirectoryReader(path, options);
    try {
      Member top = Files.isDirectory(path) ? reader.member(reader.root, 0) : null;
      if (top == null) {
        throw new DamagedFileException(
            "this is not a Zarr store: a folder with zarr.json, .zarray or .zgroup");
      } else if (top.value instanceof Map) {
        return Node.of(top.value);
      }
      Map<String, @Nullable Object> tree = new LinkedHashMap<>();
      tree.put("data", top.value);
      top.putAttributes(tree, "data");
      return Node.of(tree);
    } catch (AsdfException e) {
      throw Faults.at(e, path.toString(), "");
    }
  }

  /** Whether a folder has the metadata of an array or a group. */
  public static boolean isStore(Path folder) {
    return Stream.of("zarr.json", ".zarray", ".zgroup")
        .anyMatch(name -> Files.isRegularFile(folder.resolve(name)));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }

  private Path guard(Path path) {
    Path target = real(path);
    if (target.startsWith(root)
        || options.allowedFolders().stream()
            .anyMatch(folder -> Files.exists(folder) && target.startsWith(real(folder)))) {
      return target;
    }
    throw Faults.with(
        new UnsupportedFeatureException(root.relativize(path) + " leads outside the store"),
        Remedy.ALLOW_FOLDER);
  }

  private @Nullable Member member(Path path, int depth) {
    if (members.get(path) != null) {
      return members.get(path);
    } else if (members.containsKey(path) || depth > MAX_DEPTH) {
      throw new DamagedFileException("a group contains itself, or groups nest too deeply");
    }
    Folder folder =
        new Folder(Location.of(path), key -> Location.of(guard(path.resolve(key))), options);
    Fields three = folder.json("zarr.json");
    Fields two = three == null ? folder.json(".zarray") : null;
    if (three == null && two == null && folder.json(".zgroup") == null) {
      return null;
    }
    Fields attributes = three == null ? folder.json(".zattrs") : three.child("attributes");
    Map<String, @Nullable Object> values =
        attributes == null ? new LinkedHashMap<>() : attributes.values();
    boolean isArray = two != null;
    if (three != null) {
      three.checkFormat(3);
      isArray = three.word("node_type", "array", "group").equals("array");
      if (!isArray) {
        Format3.checkGroup(three);
      } else if (three.items("dimension_names").stream().anyMatch(Objects::nonNull)) {
        values.put(DIMENSIONS, three.get("dimension_names"));
      }
    }
    members.put(path, null);
    Member member;
    try {
      member =
          isArray
              ? new Member(array(path, folder, metadata(folder, two, three)), values)
              : new Member(group(path, values, depth), Map.of());
    } catch (UnsupportedFeatureException e) {
      if (!isArray || depth == 0) {
        throw e;
      }
      member = new Member(unreadable(e, path), values);
    }
    members.put(path, member);
    return member;
  }

  private static Metadata metadata(Folder folder, @Nullable Fields two, @Nullable Fields three) {
    return two != null
        ? Format2.read(two, folder.separator(two))
        : Format3.read(Objects.requireNonNull(three));
  }

  /** An array that fails, with the cause, only when it is used. Its siblings stay readable. */
  private Node unreadable(UnsupportedFeatureException cause, Path path) {
    String what = "in " + named.resolve(root.relativize(path)) + ": " + cause.getMessage();
    return Node.of(Fields.object("datatype", what, "data", List.of()))
        .withTag("tag:stsci.edu:asdf/core/ndarray-1.1.0");
  }

  private NdArray array(Path path, Folder folder, Metadata array) {
    return TaggedStorage.arrayOf(
        array.description(),
        new ZarrPieces(array, folder.chunksOf(array)),
        named.resolve(root.relativize(path)).toString(),
        options);
  }

  private Map<String, @Nullable Object> group(
      Path path, Map<String, @Nullable Object> entries, int depth) {
    List<Path> children;
    try (Stream<Path> listed = Files.list(path)) {
      children = listed.sorted().toList();
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
    Map<String, Member> found = new LinkedHashMap<>();
    for (Path child : children) {
      String name = String.valueOf(child.getFileName());
      Path target = guard(child);
      try {
        Member member = Files.isDirectory(target) ? member(target, depth + 1) : null;
        if (member != null) {
          found.put(name, member);
        }
      } catch (AsdfException e) {
        throw Faults.at(e, name);
      }
    }
    Map<String, @Nullable Object> displaced = new LinkedHashMap<>();
    found.forEach(
        (name, member) -> {
          if (entries.containsKey(name)) {
            displaced.put(name, entries.remove(name));
          }
          entries.put(name, member.value);
        });
    found.forEach((name, member) -> member.putAttributes(entries, name));
    if (!displaced.isEmpty()) {
      putBeside(entries, ATTRIBUTES, displaced);
    }
    return entries;
  }
}
