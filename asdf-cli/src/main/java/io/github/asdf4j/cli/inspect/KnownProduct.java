package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.AbacusCatalog;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.text.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a file of Abacus, Roman or JWST is, as far as its tree says.
 *
 * @param kind such as {@code AbacusSummit halos} or {@code JWST ImageModel}
 * @param facts those that the file gives, by the names that people and JSON see
 * @param isPacked whether {@code catalog} gives other values than those that are stored
 */
public record KnownProduct(String kind, Map<String, Object> facts, boolean isPacked) {
  private static final String CLEANING = "AbacusSummit cleaning data";
  private static final int MAX_WIDTH = 60;

  /** The facts in which the files of one data set differ. */
  private static final Set<String> OF_ONE_FILE = Set.of("rows", "records", "detector", "date");

  /** What the missions' software writes for a value that it does not know. */
  private static final Set<String> UNKNOWN = Set.of("", "?", "N/A", "-999999", "-999999.0");

  /** Where a tree has what these keywords of FITS say. */
  private static final Map<String, String> CARDS =
      Map.of(
          "TELESCOP", "/telescope",
          "DATAMODL", "/model_type",
          "INSTRUME", "/instrument/name",
          "DETECTOR", "/instrument/detector",
          "FILTER", "/instrument/filter",
          "PUPIL", "/instrument/pupil",
          "GRATING", "/instrument/grating",
          "BAND", "/instrument/band",
          "DATE-OBS", "/observation/date");

  private static final Set<String> JWST_INSTRUMENTS =
      Set.of("FGS", "MIRI", "NIRCAM", "NIRISS", "NIRSPEC");

  public static Optional<KnownProduct> of(Node tree) {
    try {
      return abacus(tree).or(() -> mission(tree)).or(() -> ofCards(tree));
    } catch (AsdfException e) {
      // The outline shows what is wrong with the tree.
      return Optional.empty();
    }
  }

  private static Optional<KnownProduct> abacus(Node tree) {
    List<String> headers = new ArrayList<>();
    for (Map.Entry<String, Node> entry : Located.children(tree)) {
      if (entry.getKey().startsWith("header") && entry.getKey().indexOf('/') < 0) {
        headers.add("/" + entry.getKey());
      }
    }
    Node data = tree.find("/data").orElse(null);
    if (data == null || data.isArray()) {
      return Optional.empty();
    }
    ScalarNode name = inHeaders(tree, headers, "/SimName");
    boolean cleaning = name != null && (has(data, "/N_total") || has(data, "/rvint_A"));
    String kind = AbacusCatalog.productOf(tree).orElse(null);
    if (kind == null && !cleaning) {
      return Optional.empty();
    }
    ScalarNode redshift = inHeaders(tree, headers, "/Redshift");
    Map<String, Object> facts =
        Json.object(
            "simulation", name == null ? null : name.text(),
            "redshift", redshift == null ? null : redshift.value());
    // Among the records of pack9 are the headers of its cells.
    rows(data).ifPresent(rows -> facts.put(has(data, "/pack9") ? "records" : "rows", rows));
    boolean fromCatalog = inHeaders(tree, headers, "/convert_units") != null;
    return Optional.of(new KnownProduct(kind == null ? CLEANING : kind, facts, !fromCatalog));
  }

  private static boolean has(Node node, String pointer) {
    return node.find(pointer).isPresent();
  }

  private static @Nullable ScalarNode inHeaders(Node tree, List<String> headers, String key) {
    for (String header : headers) {
      if (tree.find(header + key).orElse(tree) instanceof ScalarNode found && !found.isNull()) {
        return found;
      }
    }
    return null;
  }

  /** The length that all the arrays have. */
  private static Optional<Long> rows(Node data) {
    long rows = -1;
    for (Map.Entry<String, Node> entry : Located.children(data)) {
      long[] shape = entry.getValue().isArray() ? entry.getValue().asArray().shape() : new long[0];
      if (shape.length > 0 && rows >= 0 && shape[0] != rows) {
        return Optional.empty();
      }
      rows = shape.length > 0 ? shape[0] : rows;
    }
    return rows < 0 ? Optional.empty() : Optional.of(rows);
  }

  private static Optional<KnownProduct> mission(Node tree) {
    Node meta = tree.find("/roman/meta").or(() -> tree.find("/meta")).orElse(tree);
    String telescope = Objects.toString(text(meta, "/telescope"), "").toUpperCase(Locale.ROOT);
    boolean roman = has(tree, "/roman/meta") || telescope.equals("ROMAN");
    boolean jwst =
        telescope.isEmpty()
            ? JWST_INSTRUMENTS.contains(Objects.toString(text(meta, "/instrument/name"), ""))
            : telescope.equals("JWST");
    if (!roman && !jwst) {
      return Optional.empty();
    }
    String reference = text(meta, "/reftype");
    String model = reference == null ? text(meta, "/model_type") : reference + " reference";
    Map<String, Object> facts =
        Json.object(
            "instrument", text(meta, "/instrument/name"),
            "detector", text(meta, "/instrument/detector"),
            "filter",
                text(
                    meta,
                    "/instrument/optical_element",
                    "/instrument/filter",
                    "/basic/optical_element"),
            "pupil", text(meta, "/instrument/pupil"),
            "grating", text(meta, "/instrument/grating"),
            "band", text(meta, "/instrument/band"),
            "date", date(meta));
    String kind = (roman ? "Roman " : "JWST ") + (model == null ? "product" : model);
    return Optional.of(new KnownProduct(kind, facts, false));
  }

  /** A mission's FITS file that has no tree of its own is told by its primary header. */
  private static Optional<KnownProduct> ofCards(Node tree) {
    Node header = tree.find("/headers/PRIMARY").orElse(null);
    if (header == null) {
      return Optional.empty();
    }
    Map<String, Node> cards = new LinkedHashMap<>();
    for (Map.Entry<String, Node> card : Located.children(header)) {
      String keyword = text(card.getValue(), "/0");
      card.getValue()
          .find("/1")
          .ifPresent(value -> cards.putIfAbsent(String.valueOf(keyword), value));
    }
    Node meta = Node.of(Map.of("instrument", Map.of(), "observation", Map.of()));
    for (Map.Entry<String, String> place : CARDS.entrySet()) {
      Node value = cards.get(place.getKey());
      meta = value == null ? meta : meta.with(place.getValue(), value);
    }
    return mission(Node.of(Map.of("meta", meta)));
  }

  /** The day of the observation. Other dates in the tree are those of the file. */
  private static @Nullable String date(Node meta) {
    String time =
        text(
            meta,
            "/observation/date",
            "/observation/date_beg",
            "/exposure/start_time",
            "/coadd_info/time_first",
            "/basic/time_first_mjd");
    if (time == null || time.matches("\\d{4}-\\d\\d-\\d\\d.*")) {
      return time == null ? null : time.substring(0, "2000-01-01".length());
    }
    return time.matches("\\d{5}(\\.\\d*)?") ? "MJD " + time : null;
  }

  /** The first of some values that is known. A time may be a mapping around its value. */
  private static @Nullable String text(Node meta, String... pointers) {
    for (String pointer : pointers) {
      Node node = meta.find(pointer + "/value").or(() -> meta.find(pointer)).orElse(null);
      if (node instanceof ScalarNode scalar && !scalar.isNull() && !isPlaceholder(scalar)) {
        return scalar.text();
      }
    }
    return null;
  }

  static boolean isPlaceholder(ScalarNode scalar) {
    return UNKNOWN.contains(scalar.text());
  }

  /** Whether a fact is one that adds up over files. */
  static boolean isCount(String fact) {
    return fact.equals("rows") || fact.equals("records");
  }

  /** This product without the facts that have been given for its whole folder. */
  KnownProduct without(Optional<KnownProduct> whole) {
    Map<String, Object> own = new LinkedHashMap<>(facts);
    whole.ifPresent(
        all -> own.keySet().removeIf(fact -> !isCount(fact) && all.facts.containsKey(fact)));
    return new KnownProduct(kind, own, isPacked);
  }

  /** This product with only what the other files of its data set share. */
  KnownProduct ofDataSet() {
    Map<String, Object> shared = new LinkedHashMap<>(facts);
    shared.keySet().removeAll(OF_ONE_FILE);
    return new KnownProduct(kind, shared, isPacked);
  }

  Map<String, Object> json() {
    Map<String, Object> json = Json.object("kind", kind);
    json.putAll(facts);
    return json;
  }

  String line() {
    String use = kind.equals(CLEANING) ? "applies it to the halos" : "gives the physical values";
    return words() + (isPacked ? "; `catalog` " + use : "");
  }

  /** The kind and the facts, which are not yet safe for a terminal. */
  String words() {
    StringJoiner words = new StringJoiner(", ", ": ", "").setEmptyValue("");
    for (Map.Entry<String, Object> fact : facts.entrySet()) {
      String name = fact.getKey();
      words.add(
          isCount(name)
              ? Describe.count((Long) fact.getValue(), name.substring(0, name.length() - 1))
              : name + " " + Text.shorten(Spelling.spell(fact.getValue()), MAX_WIDTH));
    }
    return Text.shorten(kind, MAX_WIDTH) + words;
  }
}
