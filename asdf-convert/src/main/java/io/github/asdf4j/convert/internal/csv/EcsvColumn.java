package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.internal.array.Elements;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column as ECSV's header declares it, which checks each of its cells against that. */
final class EcsvColumn {
  /** Our own key, since ECSV tells neither the width of text nor whether it is bytes. */
  static final String TEXT_TYPE = "asdf_datatype";

  private static final int MAX_ELEMENTS = 1 << 20;
  private static final Pattern SUBTYPE =
      Pattern.compile("(\\w+)\\[( *\\d{1,7} *(?:, *\\d{1,7} *){0,15})]");
  private static final Pattern TEXT = Pattern.compile("(ascii|ucs4)\\D{1,3}(\\d{1,7})\\D?");

  private final Node facts;
  private final TextColumn cells;
  private final long[] shape;
  private final int width;
  private final Datatype type;
  private final ByteBuffer trial = ByteBuffer.allocate(16);
  private final Set<CellKind> forms = EnumSet.noneOf(CellKind.class);
  private final boolean isTime;
  private final boolean emptyIsText;
  private int longestBytes;

  /**
   * Starts a column.
   *
   * @param serialized what astropy says of the column of this name, if anything
   */
  EcsvColumn(Node facts, Node serialized, CellStore store, long fileBytes, List<String> remarks) {
    this.facts = facts;
    String name = text(facts, "/name");
    String subtype = text(facts, "/subtype");
    Matcher vector = SUBTYPE.matcher(subtype);
    boolean isVector = vector.matches() && !vector.group(1).equals("json");
    shape =
        Stream.of(isVector ? vector.group(2).split(",") : new String[0])
            .mapToLong(length -> Long.parseLong(length.strip()))
            .toArray();
    if (Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) > MAX_ELEMENTS) {
      throw new LimitExceededException(
          "the column " + Row.shown(name) + " has over " + MAX_ELEMENTS + " elements in a cell");
    }
    width = (int) Arrays.stream(shape).reduce(1, (a, b) -> a * b);
    String declared = isVector ? vector.group(1) : text(facts, "/datatype");
    Kind kind = kind(declared);
    type = kind == null ? textType() : Datatype.of(kind);
    boolean isDate = declared.startsWith("datetime64");
    String unknown = isVector || subtype.isEmpty() ? declared : subtype;
    if (type.kind().isString() && !isDate && !unknown.equals("string")) {
      remarks.add(Row.shown(name) + " is text, since no column has the type " + Row.shown(unknown));
    }
    String origin = text(serialized, "/__class__");
    isTime = type.kind().isString() && (isDate || origin.equals(AstropyYaml.TIME));
    if (isTime && isDate) {
      remarks.add(IsoTime.takenForUtc(name));
    }
    emptyIsText = type.kind().isString() && origin.endsWith(".MaskedColumn");
    cells = new TextColumn(name, shape, store, fileBytes);
  }

  /** ECSV's name of a type. */
  static String nameOf(Kind kind) {
    return kind.isString()
        ? "string"
        : kind == Kind.BOOL8 ? "bool" : kind.name().toLowerCase(Locale.ROOT);
  }

  /** The number or boolean that has some name, if any has. */
  static @Nullable Kind kind(String name) {
    return Stream.of(Kind.values())
        .filter(kind -> kind != Kind.RECORD && !kind.isString() && nameOf(kind).equals(name))
        .findFirst()
        .orElse(null);
  }

  /** A scalar as it is spelled, or an empty text if there is none. */
  static String text(Node node, String pointer) {
    return node.find(pointer).orElse(null) instanceof ScalarNode scalar && !scalar.isNull()
        ? scalar.text()
        : "";
  }

  private Datatype textType() {
    Matcher own = TEXT.matcher(text(facts, "/" + TEXT_TYPE));
    return own.matches() && Integer.parseInt(own.group(2)) <= TextColumn.MAX_LENGTH
        ? Datatype.string(
            own.group(1).equals("ascii") ? Kind.ASCII : Kind.UCS4,
            Math.max(1, Integer.parseInt(own.group(2))))
        : Datatype.string(Kind.UCS4, 1);
  }

  String name() {
    return cells.name();
  }

  void add(String cell, long line) {
    if (shape.length == 0) {
      addElement(cell.isEmpty() && !emptyIsText ? null : cell, line);
    } else if (cell.isEmpty()) {
      IntStream.range(0, width).forEach(i -> addElement(null, line));
    } else {
      JsonCell.parse(cell, shape)
          .orElseThrow(() -> misfit(cell, line, "JSON of shape " + Arrays.toString(shape)))
          .forEach(element -> addElement(element, line));
    }
  }

  private void addElement(@Nullable String given, long line) {
    String cell = given == null || (type.kind().isString() && !isTime) ? given : given.strip();
    // Gaia's archive writes null, and NumPy NaT.
    if (cell == null || ((isTime || !type.kind().isString()) && CellKind.isGap(cell))) {
      cells.add(null, line);
      return;
    } else if (isTime) {
      forms.add(CellKind.of(cell));
    } else if (type.kind() == Kind.ASCII) {
      longestBytes = Math.max(longestBytes, cell.getBytes(StandardCharsets.UTF_8).length);
    } else if (type.kind() != Kind.UCS4) {
      Object value = CellKind.value(cell, type.kind());
      if (value == null || !Elements.put(value, type, trial.clear())) {
        throw misfit(cell, line, nameOf(type.kind()));
      }
    }
    cells.add(cell, line);
  }

  private AsdfException misfit(String cell, long line, String expected) {
    return Row.fault(
        line, Row.shown(cell) + " in the column " + Row.shown(name()) + " is not " + expected);
  }

  /** The column with all that its own entry in the header says. Times are taken for UTC. */
  Column read(AstropyYaml yaml) {
    Column column = values();
    String unit = text(facts, "/unit");
    String description = text(facts, "/description");
    column = unit.isEmpty() ? column : column.withUnit(unit);
    column = description.isEmpty() ? column : column.withDescription(description);
    Map<String, Node> rest = new LinkedHashMap<>(facts.asMap());
    rest.keySet().retainAll(Set.of("meta", "format"));
    rest.values().removeIf(Node::isNull);
    return column.withMetadata(yaml.translate(Node.of(rest)));
  }

  private Column values() {
    if (isTime && Set.of(CellKind.TIME, CellKind.ZONED_TIME).containsAll(forms)) {
      return cells.read(Datatype.of(Kind.INT64), null, CellKind::micros).withTimeScale("utc");
    } else if (type.kind().isString()) {
      int length = Math.max(type.length(), Math.max(longestBytes, cells.textType().length()));
      return cells.read(Datatype.string(type.kind(), length), null, cell -> cell);
    }
    return cells.read(type, null, cell -> CellKind.value(cell, type.kind()));
  }
}
