package io.github.asdf4j.internal.tree;

import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import java.nio.charset.StandardCharsets;

/** YAML as it is written, which wraps long flow collections and stops at the size readers take. */
final class YamlText {
  private static final int WIDTH = 100;

  private final StringBuilder out = new StringBuilder();
  private final long limit = ReadOptions.defaults().limit(Limit.TREE_BYTES);
  private int lineStart;

  YamlText append(String text) {
    checkSize(out.length() + (long) text.length());
    out.append(text);
    return this;
  }

  YamlText newLine(int indent) {
    out.append('\n');
    lineStart = out.length();
    return append(" ".repeat(indent));
  }

  /** What follows a comma in a flow collection. */
  void space(int indent) {
    if (out.length() - lineStart > WIDTH + indent / 2) {
      newLine(indent);
    } else {
      out.append(' ');
    }
  }

  byte[] toBytes() {
    byte[] bytes = out.toString().getBytes(StandardCharsets.UTF_8);
    checkSize(bytes.length);
    return bytes;
  }

  private void checkSize(long size) {
    if (size > limit) {
      throw new LimitExceededException(
          "the tree would be too large to open; keep large arrays in blocks",
          Limit.TREE_BYTES,
          limit);
    }
  }
}
