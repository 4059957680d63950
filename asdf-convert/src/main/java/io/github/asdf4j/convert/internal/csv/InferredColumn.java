package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.convert.internal.table.IsoTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column of CSV, whose type is the first that holds every one of its cells. */
final class InferredColumn {
  /** With this, the mark may be a decimal one or may group thousands. */
  private static final Pattern DOUBTFUL = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

  private static final Pattern NUMBER_LIKE =
      Pattern.compile("[-+\u2212($\u20ac]?\\d[\\d.,'/ \u00a0\u202f]*+[-%)]?");

  private static final Pattern CODE = Pattern.compile("0\\d+");

  private record Doubt(long line, String cell) {}

  private final TextColumn cells;
  private final boolean mayHaveCommas;
  private final Set<CellKind> forms = EnumSet.noneOf(CellKind.class);
  private final Set<CellKind> sureMarks = EnumSet.noneOf(CellKind.class);
  private final Map<CellKind, Doubt> doubts = new TreeMap<>();
  private String firstText = "";
  private long numberLike;
  private long values;
  private boolean hasNegative;
  private boolean hasEmpty;
  private boolean hasBare;

  InferredColumn(TextColumn cells, boolean mayHaveCommas) {
    this.cells = cells;
    this.mayHaveCommas = mayHaveCommas;
  }

  String name() {
    return cells.name();
  }

  void add(String cell, boolean quoted, long line) {
    cells.add(cell.isEmpty() && !quoted ? null : cell, line);
    if (cell.isEmpty()) {
      hasEmpty |= quoted;
      return;
    }
    String plain = plain(cell);
    CellKind form = CellKind.of(plain);
    hasBare |= !quoted;
    hasNegative |= CellKind.INTEGERS.contains(form) && plain.startsWith("-");
    values++;
    if (form == CellKind.DECIMAL_COMMA && !mayHaveCommas) {
      form = CellKind.TEXT;
    }
    if (forms.add(form)
        && (form == CellKind.TEXT || firstText.isEmpty() || form == CellKind.LONG)) {
      firstText = "line " + line + " has " + Row.shown(cell);
    }
    if (form != CellKind.TEXT || NUMBER_LIKE.matcher(cell).matches()) {
      numberLike += form == CellKind.GAP || CODE.matcher(plain).matches() ? 0 : 1;
    }
    if (mayHaveCommas && (form == CellKind.DECIMAL || form == CellKind.DECIMAL_COMMA)) {
      if (DOUBTFUL.matcher(plain).matches()) {
        doubts.putIfAbsent(form, new Doubt(line, cell));
      } else if (form == CellKind.DECIMAL_COMMA || cell.contains(".")) {
        sureMarks.add(form);
      }
    }
  }

  /** A cell without its spaces, and with a hyphen for a typeset minus sign. */
  private static String plain(String cell) {
    return cell.strip().replace('\u2212', '-');
  }

  /** Whether no cell has anything, not even quotes. */
  boolean isAbsent() {
    return values == 0 && !hasEmpty;
  }

  /** The decimal marks that this column leaves no doubt of. */
  Set<CellKind> sureMarks() {
    return holds(CellKind.INTEGER, CellKind.DECIMAL, CellKind.DECIMAL_COMMA) ? sureMarks : Set.of();
  }

  private boolean holds(CellKind... allowed) {
    return forms.stream().allMatch(form -> form == CellKind.GAP || List.of(allowed).contains(form));
  }

  /**
   * The column in its type.
   *
   * @param quotesMeanText false if the file has quotes around everything
   * @param marks the {@link #sureMarks} of the whole file
   */
  Column read(boolean quotesMeanText, Set<CellKind> marks, List<String> remarks) {
    boolean isText =
        (quotesMeanText && !hasBare && (hasEmpty || values > 0))
            || forms.equals(Set.of(CellKind.GAP));
    Kind kind = isText ? null : kind();
    if (kind == null) {
      if (!isText && 2 * numberLike > values) {
        remarks.add(Row.shown(name()) + " is text, since no other type holds it all: " + firstText);
      }
      return cells.read(
          cells.textType(), hasEmpty && !quotesMeanText ? String::isEmpty : null, cell -> cell);
    }
    Predicate<String> isGap =
        hasEmpty || forms.contains(CellKind.GAP)
            ? cell -> cell.isEmpty() || CellKind.isGap(plain(cell))
            : null;
    if (forms.contains(CellKind.TIME) || forms.contains(CellKind.ZONED_TIME)) {
      if (forms.contains(CellKind.TIME)) {
        remarks.add(IsoTime.takenForUtc(name()));
      }
      return cells
          .read(Datatype.of(kind), isGap, cell -> CellKind.micros(plain(cell)))
          .withTimeScale("utc");
    }
    checkMarks(sureMarks.isEmpty() ? marks : sureMarks);
    return cells.read(
        Datatype.of(kind), isGap, cell -> CellKind.value(plain(cell).replace(',', '.'), kind));
  }

  private @Nullable Kind kind() {
    if (holds(CellKind.INTEGER, CellKind.LONG)
        || holds(CellKind.TIME)
        || holds(CellKind.ZONED_TIME)) {
      return Kind.INT64;
    } else if (holds(CellKind.INTEGER, CellKind.LONG, CellKind.UNSIGNED)) {
      return hasNegative ? null : Kind.UINT64;
    } else if (holds(CellKind.INTEGER, CellKind.DECIMAL, CellKind.DECIMAL_COMMA)) {
      return sureMarks.size() > 1 ? null : Kind.FLOAT64;
    } else if (holds(CellKind.INTEGER, CellKind.DECIMAL, CellKind.COMPLEX)) {
      return Kind.COMPLEX128;
    }
    return holds(CellKind.BOOLEAN) ? Kind.BOOL8 : null;
  }

  private void checkMarks(Set<CellKind> marks) {
    boolean hasCommas = marks.contains(CellKind.DECIMAL_COMMA);
    for (Map.Entry<CellKind, Doubt> doubt : doubts.entrySet()) {
      if (doubt.getKey() == CellKind.DECIMAL ? hasCommas : !hasCommas || marks.size() > 1) {
        throw Row.fault(
            doubt.getValue().line(),
            Row.shown(doubt.getValue().cell())
                + " in the column "
                + Row.shown(name())
                + " may have decimals or thousands; save the file with decimal points and no"
                + " thousands separators");
      }
    }
  }
}
