package io.github.asdf4j.internal.tree;

import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import java.nio.charset.StandardCharsets;

/** YAML as it is written, which wraps long flow collections and stops at the size readers take. */
final class YamlText {
  private static final int WIDTH = 100;

  /** The highest default of the limit. The reader's heap is not the writer's. */
  private static final long MAX_BYTES = 256L << 20;

  private final StringBuilder out = new StringBuilder();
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
    if (size > MAX_BYTES) {
      throw new LimitExceededException(
          "the tree would be too large to open; keep large arrays in blocks",
          Limit.TREE_BYTES,
          MAX_BYTES);
    }
  }
}
