package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.table.Cells;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;

/**
 * Spells the text of one CSV file, and notes the columns that it changes. Safe for many threads.
 */
final class CsvText {
  /** A spreadsheet runs what starts so, unless it is only signs, a number or an angle. */
  private static final Pattern FORMULA =
      Pattern.compile(
          "\\p{javaWhitespace}*+(?![-+]++ *+\\z|[-+][\\d.]++(?:[eE][-+]?\\d++|[\\d.: dhms\u00b0'\"\u2032\u2033]*+)\\z)[-+=@].",
          Pattern.DOTALL);

  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_][^\",;|=#\\p{Cc}]*+(?<!\\p{javaWhitespace})");

  private final boolean guard;
  private final Set<String> guarded = new ConcurrentSkipListSet<>();
  private final Set<String> latin1 = new ConcurrentSkipListSet<>();
  private final Set<String> empty = new ConcurrentSkipListSet<>();
  private final Set<String> missingAsEmpty = new ConcurrentSkipListSet<>();

  CsvText(boolean guard) {
    this.guard = guard;
  }

  String of(Cells cells, int element) {
    String text = cells.text(element);
    if (text.isEmpty()) {
      empty.add(cells.column().name());
    } else if (cells.isLatin1(element)) {
      latin1.add(cells.column().name());
    }
    return quoted(text, cells.column().name());
  }

  /** Always in quotes, so that no choice of separator splits it and the empty string shows. */
  String quoted(String text, String column) {
    boolean active = guard && FORMULA.matcher(text).lookingAt();
    if (active) {
      guarded.add(column);
    }
    return (active ? "\"'" : "\"") + text.replace("\"", "\"\"") + '"';
  }

  /**
   * The place of the last heading that needs no quotes, or -1. Quotes around everything would not
   * tell a reader that "12" is text, so a table of only text has this one bare. The first of
   * several keeps its quotes, which show that a row of only separators is meant.
   */
  static int bareHeading(List<String> headings) {
    for (int i = headings.size() - 1; i >= (headings.size() > 1 ? 1 : 0); i--) {
      if (PLAIN.matcher(headings.get(i)).matches()) {
        return i;
      }
    }
    return -1;
  }

  /** What stands for a missing value that is all of its row. */
  String loneMissing(List<Cells> columns) {
    for (Cells cells : columns) {
      if (cells.width() > 0 && cells.column().values().datatype().kind().isString()) {
        missingAsEmpty.add(cells.column().name());
      }
    }
    return "\"\"";
  }

  void report(Losses losses) {
    if (!latin1.isEmpty()) {
      losses.alter(
          "bytes that are not UTF-8 are taken for Latin-1 in " + Losses.listed(latin1),
          "keep the bytes in .npz or .asdf");
    }
    for (String column : missingAsEmpty) {
      String change = "a missing value of " + column + " is written as an empty string";
      if (empty.contains(column)) {
        losses.alter(change + ", which it also holds", "add a second column, or choose --fill");
      } else {
        losses.omit(change);
      }
    }
    if (!guarded.isEmpty()) {
      losses.omit(
          "text that a spreadsheet would run has a ' in front, in "
              + Losses.listed(guarded)
              + "; --no-guard (withGuard(false) in Java) writes it as it is");
    }
  }
}
