package io.github.asdf4j.schema;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An index of the schemas and manifests below a folder. Parsing a mission's thousand files takes
 * seconds, so the index is made from their text wherever that is laid out in the usual way.
 */
final class Folder {
  private static final Pattern SIMPLE_ID =
      Pattern.compile("[ \\t]+([\"']?)([A-Za-z][^\\s\"'\\\\]*)\\1[ \\t]*\\r?\\n");
  private static final Pattern ID_KEY = Pattern.compile("id[\"']?[ \\t]*:");

  /** What sets a schema or manifest apart from the other YAML of a package. */
  private static final Pattern SIGNATURE =
      Pattern.compile("\\$schema|extension_uri|\\bid[\"']?[ \\t]*:[\\s\"'\\[{]{0,99}[a-z]+:");

  private final Map<String, Path> schemas = new HashMap<>();
  private final Map<String, List<Path>> manifestsByWord = new HashMap<>();
  private final Map<Path, Map<String, List<String>>> manifests = new ConcurrentHashMap<>();

  Folder(Path folder) {
    for (Path file : files(folder)) {
      String text = SchemaFile.text(file);
      if (text.contains("extension_uri") && text.contains("tags")) {
        indexWords(file, text);
      }
      String id = idOf(file, text);
      if (id != null) {
        schemas.putIfAbsent(id, file);
      }
    }
    if (schemas.isEmpty()) {
      throw new MismatchException(folder + ": found no schema or manifest with an id");
    }
  }

  /** In falling order, so that the newest version of a manifest is asked first. */
  private static List<Path> files(Path folder) {
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(Folder::isDocument).sorted(Comparator.reverseOrder()).toList();
    } catch (IOException e) {
      throw new AsdfIoException(folder.toString(), e);
    } catch (UncheckedIOException e) {
      throw new AsdfIoException(folder.toString(), Objects.requireNonNull(e.getCause()));
    }
  }

  private static boolean isDocument(Path path) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    return (name.endsWith(".yaml") || name.endsWith(".yml") || name.endsWith(".json"))
        && Files.isRegularFile(path);
  }

  private static @Nullable String idOf(Path file, String text) {
    int line = text.startsWith("id:") ? 0 : text.indexOf("\nid:");
    if (line >= 0) {
      Matcher id = SIMPLE_ID.matcher(text).region(text.indexOf(':', line) + 1, text.length());
      if (id.lookingAt()) {
        return SchemaFile.withoutFragment(id.group(2));
      }
    } else if (!ID_KEY.matcher(text).find() && !text.contains("$schema")) {
      return null;
    }
    try {
      String id = SchemaFile.parse(file.toString(), "", text).base();
      return id.isEmpty() ? null : id;
    } catch (DamagedFileException e) {
      if (SIGNATURE.matcher(text).find()) {
        throw e;
      }
      return null;
    }
  }

  private void indexWords(Path manifest, String text) {
    StringTokenizer words = new StringTokenizer(text.replace("\\/", "/"), " \t\r\n\"'[]{},");
    while (words.hasMoreTokens()) {
      String word = words.nextToken();
      if (word.indexOf(':') > 0) {
        List<Path> holders = manifestsByWord.computeIfAbsent(word, unused -> new ArrayList<>());
        if (holders.isEmpty() || !holders.get(holders.size() - 1).equals(manifest)) {
          holders.add(manifest);
        }
      }
    }
  }

  Set<String> ids() {
    return schemas.keySet();
  }

  /** The tags that the manifests may list, among other words. */
  Set<String> manifestWords() {
    return manifestsByWord.keySet();
  }

  @Nullable Path schema(String id) {
    return schemas.get(id);
  }

  /** The ids of a tag's schemas, or null if no manifest lists it. */
  @Nullable List<String> idsOf(String tag) {
    // A comma ends a word, also in a tag such as tag:example.org,2020:thing.
    String word = tag.split(",", 2)[0];
    for (Path manifest : manifestsByWord.getOrDefault(word, List.of())) {
      List<String> ids = manifests.computeIfAbsent(manifest, Folder::readManifest).get(tag);
      if (ids != null) {
        return ids;
      }
    }
    return null;
  }

  private static Map<String, List<String>> readManifest(Path path) {
    Node root = SchemaFile.read(path).root();
    Map<String, List<String>> tags = new HashMap<>();
    if (Values.child(root, "extension_uri") != null) {
      for (Node item : Values.oneOrMany(Values.child(root, "tags"))) {
        String tag =
            Values.string(item instanceof ScalarNode ? item : Values.child(item, "tag_uri"));
        List<String> ids = new ArrayList<>();
        for (Node id : Values.oneOrMany(Values.child(item, "schema_uri"))) {
          ids.add(Values.string(id));
        }
        if (tag == null || ids.contains(null)) {
          throw new DamagedFileException(path + ": each tag_uri and schema_uri must be a string");
        }
        tags.put(tag, ids);
      }
    }
    return tags;
  }
}
