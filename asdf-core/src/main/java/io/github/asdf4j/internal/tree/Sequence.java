package io.github.asdf4j.internal.tree;

import io.github.asdf4j.Node;
import io.github.asdf4j.SequenceNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sequence. */
public final class Sequence extends Branch implements SequenceNode {
  private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,8}");

  private List<TreeNode> items = List.of();
  private @Nullable Map<Integer, Comments> itemComments;

  Sequence(Document document, @Nullable String tag, boolean flow) {
    super(document, tag, flow);
  }

  void fill(List<TreeNode> content) {
    items = List.copyOf(content);
  }

  @Override
  Sequence copy(@Nullable String newTag) {
    Sequence copy = withSameContent(new Sequence(document, newTag, flow));
    copy.items = items;
    copy.itemComments = itemComments;
    return copy;
  }

  /** A copy that {@link #put} and {@link #remove} may change. */
  Sequence editable() {
    Sequence copy = copy(tag);
    copy.items = new ArrayList<>(items);
    copy.itemComments = itemComments == null ? null : new HashMap<>(itemComments);
    return copy;
  }

  /** Replaces or appends an item, with more comments above it. */
  void put(int index, TreeNode item, List<Comments.Line> above) {
    if (index == items.size()) {
      items.add(item);
    } else {
      items.set(index, item);
    }
    setComments(index, Comments.plus(commentsAt(List.of(), index), above));
  }

  void remove(BitSet indices) {
    List<TreeNode> old = items;
    Map<Integer, Comments> oldComments = itemComments == null ? Map.of() : itemComments;
    items = new ArrayList<>();
    itemComments = null;
    for (int i = indices.nextClearBit(0); i < old.size(); i = indices.nextClearBit(i + 1)) {
      setComments(items.size(), oldComments.get(i));
      items.add(old.get(i));
    }
  }

  void setComments(int index, @Nullable Comments ofItem) {
    if (ofItem != null) {
      itemComments = itemComments == null ? new HashMap<>() : itemComments;
      itemComments.put(index, ofItem);
    }
  }

  Comments commentsToFill(int index) {
    Comments ofItem = Objects.requireNonNullElseGet(commentsAt(List.of(), index), Comments::new);
    setComments(index, ofItem);
    return ofItem;
  }

  @Override
  @Nullable Comments commentsAt(List<Scalar> keys, int index) {
    return itemComments == null ? null : itemComments.get(index);
  }

  @Override
  List<Scalar> writtenKeys() {
    return List.of();
  }

  @Override
  List<TreeNode> writtenValues() {
    return items;
  }

  public List<TreeNode> items() {
    return items;
  }

  @Override
  @SuppressWarnings("unchecked") // Every TreeNode is a Node.
  public List<Node> asList() {
    return Collections.unmodifiableList((List<Node>) (List<?>) items);
  }

  @Override
  public String describe() {
    return isArray() ? "an array" : "a sequence of length " + items.size();
  }

  @Override
  public @Nullable TreeNode child(String step) {
    int index = INDEX.matcher(step).matches() ? Integer.parseInt(step) : items.size();
    return index < items.size() ? items.get(index) : null;
  }

  @Override
  int childCount() {
    return items.size();
  }

  @Override
  TreeNode childAt(int index) {
    return items.get(index);
  }

  @Override
  String stepAt(int index) {
    return Integer.toString(index);
  }
}
