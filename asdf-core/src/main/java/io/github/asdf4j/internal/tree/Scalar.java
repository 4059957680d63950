package io.github.asdf4j.internal.tree;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ScalarNode;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar. It keeps its spelling, and is resolved on first use so that opening stays cheap. */
public final class Scalar extends TreeNode implements ScalarNode {
  private static final Object NULL = new Object();
  private static final int SHOWN_CHARACTERS = 40;

  private final String text;
  final Style style;
  private @Nullable Object resolved;

  Scalar(Document document, @Nullable String tag, String text, Style style) {
    super(document, tag);
    this.text = text;
    this.style = style;
  }

  @Override
  Scalar copy(@Nullable String newTag) {
    return inSamePlace(new Scalar(document, newTag, text, style));
  }

  /** This key with more comments above its entry. */
  Scalar below(List<Comments.Line> lines) {
    if (lines.isEmpty()) {
      return this;
    }
    Scalar copy = copy(tag);
    copy.comments = Comments.plus(comments, lines);
    return copy;
  }

  /** Whether the scalar is written without quotes, so that its spelling decides its type. */
  public boolean isPlain() {
    return style == Style.PLAIN;
  }

  /** Whether the standard allows this as a key: it is a string, an integer or a boolean. */
  public boolean isAllowedKey() {
    Object value = value();
    return value instanceof String || value instanceof Long || value instanceof Boolean;
  }

  @Override
  List<TreeNode> writtenValues() {
    return List.of();
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public @Nullable Object value() {
    Object value = resolved;
    if (value == null) {
      try {
        value = Scalars.resolve(tag, text, isPlain());
      } catch (LimitExceededException e) {
        throw named(e);
      }
      // Racing threads store equal immutable values. Bytes can be changed, so they are not kept.
      if (!(value instanceof byte[])) {
        resolved = value == null ? NULL : value;
      }
    }
    return value == NULL ? null : value;
  }

  /** What makes two keys the same key. */
  Object identity() {
    Object value = value();
    if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    }
    return value == null ? NULL : value;
  }

  /** This key as a step of a pointer. */
  public String spelling() {
    Object value = value();
    boolean canonical =
        value == null
            || value instanceof Long
            || value instanceof BigInteger
            || value instanceof Boolean;
    return canonical ? String.valueOf(value) : text;
  }

  boolean isMergeKey() {
    return tag == null
        ? style == Style.PLAIN && text.equals("<<")
        : tag.equals(Tags.YAML + "merge");
  }

  @Override
  public String describe() {
    String shown =
        text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    Object value = value();
    if (value instanceof String) {
      return "the string '" + shown.replace("\n", "\\n") + "'";
    }
    return value == null ? "null" : value instanceof byte[] ? "binary data" : shown;
  }

  @Override
  public @Nullable TreeNode child(String step) {
    return null;
  }

  @Override
  int childCount() {
    return 0;
  }

  @Override
  TreeNode childAt(int index) {
    throw new IndexOutOfBoundsException(index);
  }

  @Override
  String stepAt(int index) {
    throw new IndexOutOfBoundsException(index);
  }
}
