package io.github.asdf4j.internal.layout;

import io.github.asdf4j.internal.io.DistantSource;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Fetches ahead where the block index says that headers are. A wrong index only wastes time. */
final class IndexHint {
  private static final int FIRST_BYTES = 2 << 10;
  private static final int MOST_BYTES = 512 << 10;

  private IndexHint() {}

  static void prefetch(DistantSource source, long treeEnd) {
    long available = source.size() - treeEnd;
    for (int length = FIRST_BYTES; length <= MOST_BYTES; length *= 4) {
      int count = (int) Math.min(length, available);
      String tail =
          StandardCharsets.ISO_8859_1.decode(source.read(source.size() - count, count)).toString();
      int header = tail.lastIndexOf(BlockChain.INDEX_HEADER);
      if (header >= 0) {
        source.prefetch(
            Pattern.compile("[0-9]{1,18}")
                .matcher(tail.substring(header))
                .results()
                .mapToLong(number -> Long.parseLong(number.group()))
                .filter(offset -> offset >= treeEnd && offset < source.size())
                .sorted()
                .toArray());
        return;
      } else if (count == available || !tail.chars().allMatch(IndexHint::isText)) {
        return;
      }
    }
  }

  private static boolean isText(int c) {
    return c == '\n' || c == '\r' || (c >= ' ' && c <= '~');
  }
}
