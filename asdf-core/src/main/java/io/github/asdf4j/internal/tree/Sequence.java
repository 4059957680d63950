package io.github.asdf4j.internal.tree;

import io.github.asdf4j.Node;
import io.github.asdf4j.SequenceNode;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sequence. It is filled after it is made, because it may contain itself. */
public final class Sequence extends TreeNode implements SequenceNode {
  private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,8}");

  final boolean flow;
  private List<TreeNode> items = List.of();

  Sequence(Document document, @Nullable String tag, boolean flow) {
    super(document, tag);
    this.flow = flow;
  }

  void fill(List<TreeNode> content) {
    items = List.copyOf(content);
  }

  @Override
  Sequence copy(@Nullable String newTag) {
    Sequence copy = inSamePlace(new Sequence(document, newTag, flow));
    copy.items = items;
    return copy;
  }

  @Override
  List<TreeNode> writtenValues() {
    return items;
  }

  public List<TreeNode> items() {
    return items;
  }

  @Override
  @SuppressWarnings("unchecked") // Every TreeNode is a Node, and the list is immutable.
  public List<Node> asList() {
    return (List<Node>) (List<?>) items;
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
