package io.github.asdf4j.internal.tree;

import io.github.asdf4j.NdArray;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mapping or a sequence. It is filled after it is made, because it may contain itself. */
public abstract sealed class Branch extends TreeNode permits Mapping, Sequence {
  final boolean flow;

  /** Whether it came from a text with comments. If not, no edit need look for any inside it. */
  boolean mayHaveComments;

  /** The array of a node that was made from one. */
  @Nullable NdArray array;

  Branch(Document document, @Nullable String tag, boolean flow) {
    super(document, tag);
    this.flow = flow;
  }

  final <T extends Branch> T withSameContent(T copy) {
    copy.mayHaveComments = mayHaveComments;
    copy.array = array;
    return inSamePlace(copy);
  }

  /** The keys of {@link #writtenValues}. A sequence has none. */
  abstract List<Scalar> writtenKeys();

  /** The comments of one of the {@link #writtenValues}, given the {@link #writtenKeys}. */
  abstract @Nullable Comments commentsAt(List<Scalar> keys, int index);
}
