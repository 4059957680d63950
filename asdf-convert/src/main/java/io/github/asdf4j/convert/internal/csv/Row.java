package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.internal.text.Spelling;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The cells of one record. Those without quotes have lost the spaces around them.
 *
 * @param line where it starts, counted from 1
 */
record Row(long line, List<String> cells, BitSet quoted) {
  int size() {
    return cells.size();
  }

  /** The number of cells without the empty ones at the end. */
  int filled() {
    int count = size();
    while (count > 0 && cells.get(count - 1).isEmpty()) {
      count--;
    }
    return count;
  }

  /** Whether the line holds nothing, not even a separator. */
  boolean isBlank() {
    return size() <= 1 && filled() == 0 && quoted.isEmpty();
  }

  boolean isComment() {
    return size() > 0 && !quoted.get(0) && cells.get(0).startsWith("#");
  }

  /** How many cells without quotes have one of some forms. A word such as inf may be a name. */
  long count(Set<CellKind> forms) {
    return IntStream.range(0, size())
        .filter(i -> !quoted.get(i) && forms.contains(CellKind.of(cells.get(i))))
        .filter(i -> cells.get(i).chars().anyMatch(Character::isDigit))
        .count();
  }

  static DamagedFileException fault(long line, String cause) {
    return new DamagedFileException("line " + line + ": " + cause);
  }

  /** Some of the user's text, short and fit for a message. */
  static String shown(String text) {
    return Spelling.quote(text.length() > 40 ? text.substring(0, 40) + "..." : text);
  }
}
