package io.github.asdf4j.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Helps with a misspelt name. */
public final class Suggestions {
  private static final int LISTED = 8;
  private static final int NEAREST = 3;
  private static final int COMPARED_CHARACTERS = 64;

  private Suggestions() {}

  /** The end of a message: the nearest names, or else the first few. */
  public static String hint(String wanted, Collection<String> names) {
    List<String> near =
        names.stream()
            .filter(name -> distance(wanted, name) <= Math.max(1, (wanted.length() + 1) / 3))
            .sorted(Comparator.comparingInt(name -> distance(wanted, name)))
            .limit(NEAREST)
            .toList();
    if (!near.isEmpty()) {
      return "; did you mean " + String.join(" or ", near) + "?";
    } else if (names.isEmpty()) {
      return "";
    }
    String first = names.stream().limit(LISTED).collect(Collectors.joining(", "));
    return "; there "
        + (names.size() == 1 ? "is " : "are ")
        + first
        + (names.size() > LISTED ? " and " + (names.size() - LISTED) + " more" : "");
  }

  /** Edits between two names, ignoring case. A swap of neighbours counts as one. */
  private static int distance(String first, String second) {
    String a = comparable(first);
    String b = comparable(second);
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int best = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          best = Math.min(best, edits[i - 2][j - 2] + 1);
        }
        edits[i][j] = Math.min(best, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
      }
    }
    return edits[a.length()][b.length()];
  }

  private static String comparable(String name) {
    return name.substring(0, Math.min(name.length(), COMPARED_CHARACTERS)).toLowerCase(Locale.ROOT);
  }
}
