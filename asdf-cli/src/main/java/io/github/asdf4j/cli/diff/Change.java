package io.github.asdf4j.cli.diff;

import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.values.ArrayComparison;
import io.github.asdf4j.internal.text.Spelling;
import java.util.Map;

/**
 * One difference between two trees.
 *
 * @param kind {@code removed}, {@code added}, {@code value}, {@code tag}, {@code shape}, {@code
 *     datatype} or {@code elements}; in folders also {@code bytes}, {@code link} or {@code
 *     checksum}
 * @param text the difference, for people
 * @param facts the difference, for JSON
 */
public record Change(String pointer, String kind, String text, Map<String, Object> facts) {
  static Change between(String pointer, String kind, String first, String second) {
    String text = Text.shorten(first, 200) + " -> " + Text.shorten(second, 200);
    return new Change(
        pointer,
        kind,
        kind.equals("value") ? text : kind + " " + text,
        Json.object("a", first, "b", second));
  }

  static Change onlyIn(String pointer, boolean isAdded, String what) {
    return new Change(
        pointer,
        isAdded ? "added" : "removed",
        "only in " + (isAdded ? "B: " : "A: ") + Text.shorten(what, 200),
        Json.object(isAdded ? "b" : "a", what));
  }

  static Change ofElements(String pointer, long size, ArrayComparison.Result result) {
    String text = result.count() + " of " + size + " values differ, first at " + result.first();
    if (result.greatestError() > 0) {
      text += ", greatest error " + Spelling.spell(result.greatestError());
    }
    if (result.maskedInOne() > 0) {
      text += ", " + result.maskedInOne() + " masked in only one";
    }
    return new Change(
        pointer,
        "elements",
        text,
        Json.object(
            "count",
            result.count(),
            "size",
            size,
            "first",
            result.first(),
            "greatest_error",
            result.greatestError(),
            "masked_in_one",
            result.maskedInOne()));
  }
}
