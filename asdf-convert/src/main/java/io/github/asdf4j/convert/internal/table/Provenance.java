package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.tree.Tags;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of an output came from.
 *
 * @param sources base names; none for a table that was made in memory
 */
public record Provenance(List<String> sources, @Nullable String condition) {
  public static final Provenance NONE = new Provenance(List.of(), null);

  /** The keys under which a catalogue's metadata tells how its values were made. */
  private static final List<String> TREATMENTS = List.of("cleaned_halos", "convert_units");

  private static final String EXPORTED = "Table exported by asdf4j";

  /** What a scan calls a table that is in no file. */
  private static final List<String> UNNAMED =
      Table.of(List.of(), Node.of(Map.of())).scan().sourceNames();

  public static Provenance of(Scan scan) {
    return new Provenance(
        scan.sourceNames().stream()
            .map(name -> name.substring(name.lastIndexOf('/') + 1))
            .filter(name -> !UNNAMED.contains(name))
            .distinct()
            .toList(),
        scan.condition().orElse(null));
  }

  /** Gives the root of a new ASDF file a history of one entry. */
  public Node recordIn(Node root, Node metadata, String standard) {
    Map<String, Object> entry = new LinkedHashMap<>(Map.of("description", EXPORTED));
    entry.putAll(facts(metadata));
    List<Node> entries = List.of(Node.of(entry).withTag(Tags.ASDF + "core/history_entry-1.0.0"));
    boolean isList = standard.equals("1.0.0") || standard.equals("1.1.0");
    return root.with("/history", isList ? entries : Map.of("entries", entries));
  }

  /** Whether a file has such a history, and so is a copy of something. */
  public static boolean isRecordedIn(Node root) {
    return root.find("/history/entries/0/description").orElse(null) instanceof ScalarNode text
        && text.text().equals(EXPORTED);
  }

  /** What is known, by name, for a table with some metadata. */
  public Map<String, Object> facts(Node metadata) {
    Map<String, Object> facts = new LinkedHashMap<>();
    if (!sources.isEmpty()) {
      facts.put("sources", sources);
    }
    if (condition != null) {
      facts.put("condition", condition);
    }
    for (String key : TREATMENTS) {
      if (metadata.find("/" + key).orElse(null) instanceof ScalarNode scalar
          && scalar.value() instanceof Boolean done) {
        facts.put(key, done);
      }
    }
    return facts;
  }
}
