package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.compression.internal.ncdx.Json;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads what {@link KeyValues} writes, and the like from other programs. Later keys win. */
final class FooterKeys {
  /** Keys that only repeat the schema, or name the writer. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "(?s)pandas|asdf\\.provenance|table::len::.*|IVOA\\.VOTable-Parquet\\.version"
              + "|org\\.apache\\.spark\\..*|writer\\.model\\.name|(parquet\\.)?avro\\.schema");

  private final Footer file;
  private final Losses losses;
  private final Map<String, String> unread;
  private final Map<String, ColumnFacts> columns = new HashMap<>();
  private Node metadata = Node.of(Map.of());

  FooterKeys(Footer file, List<Field> fields, Losses losses) {
    this.file = file;
    this.losses = losses;
    unread = file.keys();
    unread.keySet().removeIf(BOOKKEEPING.asMatchPredicate());
    for (Field field : fields) {
      String annotation = Field.annotation(field.element());
      of(field.name()).unit =
          Map.of("TIME_MILLIS", "ms", "TIME_MICROS", "us", "TIME_NANOS", "ns").get(annotation);
    }
    if (file.isOurs()) {
      unread.keySet().removeAll(Set.of(ArrowSchema.KEY, VoTable.CONTENT, KeyValues.ASTROPY));
    }
    read(ArrowSchema.KEY, text -> ArrowTypes.read(text, fields, this::of));
    read(VoTable.CONTENT, text -> VoTable.read(text, this::of));
    read(
        KeyValues.ASTROPY,
        text -> metadata = new AstropyHeader(file, fields, this::of).read(text, losses));
    read(KeyValues.COLUMNS, text -> json(text).asMap().forEach(this::readOurs));
    String json = unread.getOrDefault(KeyValues.METADATA, "");
    read(KeyValues.TREE, text -> readTree(text, json));
    read(KeyValues.METADATA, text -> metadata = json(text));
    if (!unread.isEmpty()) {
      Map<String, Object> all = new LinkedHashMap<>(metadata.asMap());
      unread.forEach(all::putIfAbsent);
      metadata = Node.of(all);
    }
  }

  ColumnFacts of(String column) {
    return columns.computeIfAbsent(column, absent -> new ColumnFacts());
  }

  Node metadata() {
    return metadata;
  }

  private void read(String key, Consumer<String> reader) {
    String text = unread.remove(key);
    try {
      if (text != null) {
        reader.accept(text);
      }
    } catch (AsdfException | IllegalArgumentException | IndexOutOfBoundsException e) {
      if (e instanceof LimitExceededException || e instanceof CancelledException) {
        throw Faults.at((AsdfException) e, "the footer's key " + key);
      } else if (file.isOurs()) {
        // Our datatypes depend on these keys.
        throw new DamagedFileException("the footer's key " + key + " is damaged", e);
      }
      losses.omit("left out the footer's key " + key + ", which cannot be parsed");
    }
  }

  private static Node json(String text) {
    if (!(Json.readPythons(text) instanceof Map<?, ?> object)) {
      throw new IllegalArgumentException("not a JSON object");
    }
    return Node.of(object);
  }

  private void readOurs(String name, Node given) {
    ColumnFacts facts = of(name);
    facts.learn(given);
    facts.timeScale = ColumnFacts.text(given, "time_scale").orElse(facts.timeScale);
    if (file.isOurs()) {
      facts.datatype = given.at("/datatype").asString();
      facts.axes = new ArrayList<>();
      for (Node length : given.find("/shape").map(Node::asList).orElse(List.of())) {
        facts.axes.add(Objects.checkIndex(length.asLong(), Long.MAX_VALUE));
      }
      if (facts.datatype.startsWith("complex")) {
        facts.axes.add(2L);
      }
    }
  }

  private void readTree(String base64, String json) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64));
    // It lies in memory, so there is nothing to close.
    Node tree = Asdf.open(ByteSource.of(file.source().name(), bytes), file.options()).tree();
    tree.at("/columns")
        .asMap()
        .forEach((name, facts) -> of(name).metadata = Node.of(facts.asMap()));
    // Another program may have edited the JSON, and copied the tree.
    if (tree.at("/meta") instanceof MappingNode meta
        && (file.isOurs() || KeyValues.json(meta).equals(json))) {
      metadata = meta;
      unread.remove(KeyValues.METADATA);
    }
  }
}
