package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.file.TaggedStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a Zarr directory of either format as a tree. Only its metadata is read at once. */
public final class DirectoryReader {
  /** Added to an array's key, it makes the key of the array's attributes. */
  public static final String ATTRIBUTES = "_attributes";

  private static final int MAX_DEPTH = 100;

  private final Path named;
  private final Path root;
  private final ReadOptions options;

  /** By real path, so that links make aliases. A group that is being read has null. */
  private final Map<Path, @Nullable Member> members = new HashMap<>();

  /** An array with its attributes, or a group as a map that includes its own. */
  private record Member(Object value, Map<String, @Nullable Object> attributes) {
    void putInto(Map<String, @Nullable Object> group, String name) {
      put(group, name, value);
      if (!attributes.isEmpty()) {
        put(group, name + ATTRIBUTES, attributes);
      }
    }

    private static void put(Map<String, @Nullable Object> group, String key, Object value) {
      if (group.containsKey(key)) {
        throw new UnsupportedFeatureException(
            Fields.shown(key) + " names both a member of the group and an attribute");
      }
      group.put(key, value);
    }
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
      top.putInto(tree, "data");
      return Node.of(tree);
    } catch (AsdfException e) {
      throw e.at(path.toString());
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
    throw new UnsupportedFeatureException(
        root.relativize(path) + " leads outside the store; allow its folder to read it");
  }

  private @Nullable Member member(Path path, int depth) {
    if (members.get(path) != null) {
      return members.get(path);
    } else if (members.containsKey(path) || depth > MAX_DEPTH) {
      throw new DamagedFileException("a group contains itself, or groups nest too deeply");
    }
    Folder folder = new Folder(path, this::guard, options);
    Fields three = folder.json("zarr.json");
    Fields two = three == null ? folder.json(".zarray") : null;
    if (three == null && two == null && folder.json(".zgroup") == null) {
      return null;
    }
    Fields attributes = three == null ? folder.json(".zattrs") : three.child("attributes");
    Map<String, @Nullable Object> values =
        attributes == null ? new LinkedHashMap<>() : attributes.values();
    Metadata array = two == null ? null : Format2.read(two, ".");
    if (three != null) {
      three.checkFormat(3);
      array =
          three.word("node_type", "array", "group").equals("array") ? Format3.read(three) : null;
    }
    members.put(path, null);
    Member member =
        array == null
            ? new Member(group(folder, values, depth), Map.of())
            : new Member(array(folder, array), values);
    members.put(path, member);
    return member;
  }

  private NdArray array(Folder folder, Metadata array) {
    return TaggedStorage.arrayOf(
        array.description(),
        new ZarrPieces(array, folder.chunksOf(array)),
        named.resolve(root.relativize(folder.path())).toString(),
        options);
  }

  private Map<String, @Nullable Object> group(
      Folder folder, Map<String, @Nullable Object> entries, int depth) {
    List<Path> children;
    try (Stream<Path> listed = Files.list(folder.path())) {
      children = listed.sorted().toList();
    } catch (IOException e) {
      throw new AsdfIoException(folder.path().toString(), e);
    }
    for (Path child : children) {
      String name = String.valueOf(child.getFileName());
      Path target = guard(child);
      try {
        Member member = Files.isDirectory(target) ? member(target, depth + 1) : null;
        if (member != null) {
          member.putInto(entries, name);
        }
      } catch (AsdfException e) {
        throw e.at(name);
      }
    }
    return entries;
  }
}
