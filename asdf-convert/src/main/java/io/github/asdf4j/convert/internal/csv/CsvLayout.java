package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.spi.ByteSource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The separator and the header of a CSV file, as its first rows show them.
 *
 * @param fits whether those rows have as many cells as the header, and more than one
 */
record CsvLayout(char separator, Row header, boolean fits) {
  private static final int SAMPLE_ROWS = 64;
  private static final int SAMPLE_CHARACTERS = 1 << 20;
  private static final Pattern DECLARED = Pattern.compile("\"?sep=([^\"#])\"?[,;\t ]*");
  private static final Set<CellKind> VALUES =
      Set.copyOf(EnumSet.range(CellKind.INTEGER, CellKind.ZONED_TIME));
  private static final Set<CellKind> NO_NAMES =
      Set.of(CellKind.DECIMAL, CellKind.DECIMAL_COMMA, CellKind.LONG, CellKind.UNSIGNED);

  static CsvLayout of(ByteSource source, List<String> preamble, boolean isTsv) {
    String separators = isTsv ? "\t,;|" : ",;\t|";
    for (String line : preamble) {
      Matcher declared = DECLARED.matcher(line);
      separators = declared.matches() ? declared.group(1) : separators;
    }
    List<CsvLayout> found = new ArrayList<>();
    AsdfException failure = null;
    for (int i = 0; i < separators.length(); i++) {
      try {
        found.add(with(source, separators.charAt(i)));
      } catch (DamagedFileException | LimitExceededException e) {
        failure = failure == null ? e : failure;
      }
    }
    found.sort(
        Comparator.comparing((CsvLayout layout) -> !layout.fits)
            .thenComparing(layout -> layout.fits ? layout.header.line() : -layout.header.size()));
    if (failure != null && (found.isEmpty() || found.get(0).header.size() == 1)) {
      throw failure;
    }
    CsvLayout best = found.get(0);
    Row header = best.header;
    if (found.size() > 1
        && found.get(1).fits
        && found.get(1).header.line() == header.line()
        && !(isTsv && best.separator == '\t')) {
      throw Row.fault(
          header.line(),
          Row.shown("" + best.separator)
              + " or "
              + Row.shown("" + found.get(1).separator)
              + " may separate the cells; tell which by a first line such as sep=;");
    } else if (header.cells().stream().anyMatch(name -> name.contains("\0"))) {
      throw Row.fault(header.line(), "the text is not UTF-8; save the file as UTF-8");
    } else if (header.count(NO_NAMES) > 0 || header.count(VALUES) >= Math.max(1, header.filled())) {
      throw Row.fault(
          header.line(), "there are values in place of names; add a header, or put them in quotes");
    }
    return best;
  }

  private static CsvLayout with(ByteSource source, char separator) {
    Rows rows = new Rows(source, separator);
    List<Row> sample = sample(rows);
    if (sample.isEmpty()) {
      throw new DamagedFileException("there is no line of names, and no row");
    }
    int at = headerIn(sample);
    Row header = at == 0 ? commented(rows.preamble(), separator, sample.get(0)) : sample.get(at);
    return new CsvLayout(separator, header, header.size() > 1 && isEven(sample, at));
  }

  private static List<Row> sample(Rows rows) {
    List<Row> sample = new ArrayList<>();
    try {
      for (long size = 0; sample.size() < SAMPLE_ROWS && size < SAMPLE_CHARACTERS; ) {
        Row row = rows.next();
        if (row == null) {
          break;
        } else if (row.filled() > 0 || !row.quoted().isEmpty()) {
          sample.add(row);
          size += row.cells().stream().mapToLong(cell -> cell.length() + 16).sum();
        }
      }
    } catch (DamagedFileException e) {
      // If this is the separator, the pass over all the rows meets the fault again.
      if (sample.isEmpty()) {
        throw e;
      }
    }
    return sample;
  }

  /** A title is narrower than the header, and is made of lone cells or ends in an empty line. */
  private static int headerIn(List<Row> sample) {
    int at = 0;
    for (int i = 1; i < sample.size(); i++) {
      at = sample.get(i).filled() > sample.get(at).filled() ? i : at;
    }
    Row widest = sample.get(at);
    boolean hasTitle =
        at > 0
            && at < sample.size() - 1
            && widest.count(VALUES) == 0
            && isEven(sample, at)
            && (sample.get(at - 1).line() < widest.line() - 1
                || sample.stream().limit(at).allMatch(row -> row.filled() == 1 || row.isComment()));
    return hasTitle ? at : 0;
  }

  private static boolean isEven(List<Row> sample, int from) {
    Row first = sample.get(from);
    return sample.stream()
        .skip(from)
        .allMatch(
            row ->
                row.isComment() || (row.size() >= first.filled() && row.filled() <= first.size()));
  }

  /** The last comment if it holds the names, as NumPy writes them, or else the first row. */
  private static Row commented(List<String> preamble, char separator, Row first) {
    String last = preamble.isEmpty() ? "" : preamble.get(preamble.size() - 1);
    String[] names = last.replaceFirst("#+", "").split(Pattern.quote("" + separator), -1);
    boolean isHeader =
        last.startsWith("#")
            && !last.contains("\"")
            && names.length == first.size()
            && (first.count(VALUES) > 0 || (first.size() > 1 && !last.contains(" ")));
    return isHeader
        ? new Row(preamble.size(), Stream.of(names).map(String::strip).toList(), new BitSet())
        : first;
  }
}
