package io.github.asdf4j.convert.internal.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import io.github.asdf4j.Node;
import org.jspecify.annotations.Nullable;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.Scan;

/**
 * Where the rows of an output came from.
 *
 * @param sources base names; none for a table that was made in memory
 */
public record Provenance(List<String> sources, @Nullable String condition) {
  public static final Provenance NONE = new Provenance(List.of(), null);

  /** The keys under which a catalogue's metadata tells how its values were made. */
  private static final List<String> TREATMENTS = List.of("cleaned_halos", "convert_units");

  public static Provenance of(Scan scan) {
    return new Provenance(
        scan.sourceNames().stream()
            .map(name -> name.substring(name.lastIndexOf('/') + 1))
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList(),
        scan.condition().orElse(null));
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
