package io.github.asdf4j.internal.layout;

import io.github.asdf4j.spi.ByteSource;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * The list of block offsets at the end of a file, which may be stale or damaged.
 *
 * @param start where its header is
 * @param offsets its entries, with -1 for one that is no offset
 * @param whole whether both markers of its YAML document are there
 */
public record BlockIndex(long start, List<Long> offsets, boolean whole) {
  public static final String HEADER = "#ASDF BLOCK INDEX";
  private static final Pattern ENTRY = Pattern.compile("#.*|([^\\s\\x00#.,\\[\\]-]++)");
  private static final Pattern OFFSET = Pattern.compile("0|[1-9][0-9]{0,17}");

  /** Reads the text of an index from its header on. */
  public static BlockIndex parse(long start, String text) {
    int from = text.indexOf("---");
    int to = text.indexOf("...");
    if (from < 0) {
      return new BlockIndex(start, List.of(), false);
    }
    List<Long> offsets =
        ENTRY
            .matcher(text)
            .region(from, to < from ? text.length() : to)
            .results()
            .filter(entry -> entry.group(1) != null)
            .map(
                entry ->
                    OFFSET.matcher(entry.group()).matches() ? Long.parseLong(entry.group()) : -1)
            .toList();
    return new BlockIndex(start, offsets, to > from);
  }

  /** Looks for an index in ever more of a file's end, as long as that is text. */
  public static Optional<BlockIndex> atEnd(
      ByteSource file, long treeEnd, int firstBytes, int mostBytes, IntPredicate isText) {
    for (int window = firstBytes; ; window = Math.min(4 * window, mostBytes)) {
      int length = (int) Math.min(window, file.size() - treeEnd);
      long start = file.size() - length;
      String tail = StandardCharsets.ISO_8859_1.decode(file.read(start, length)).toString();
      int at = tail.lastIndexOf(HEADER);
      boolean text = tail.chars().skip(Math.max(0, at)).allMatch(isText);
      if (at >= 0 && text) {
        return Optional.of(parse(start + at, tail.substring(at)));
      } else if (!text || start == treeEnd || window == mostBytes) {
        return Optional.empty();
      }
    }
  }
}
