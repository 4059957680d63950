package io.github.asdf4j.internal.tree;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.file.NdarrayNode;

/** The home of nodes that come from no file. */
final class Detached implements Document {
  static final Detached TREE = new Detached(ReadOptions.defaults());

  private final ReadOptions options;
  private final InlineBudget budget = new InlineBudget();

  /** The home of one parsed text. */
  Detached(ReadOptions options) {
    this.options = options;
  }

  @Override
  public InlineBudget inlineBudget() {
    // Nodes that Java code made have nothing to do with each other.
    return this == TREE ? new InlineBudget() : budget;
  }

  @Override
  public String name() {
    return "the new tree";
  }

  @Override
  public ReadOptions options() {
    return options;
  }

  @Override
  public TreeNode root() {
    return TreeParser.empty(this);
  }

  @Override
  public TreeNode rootOf(String uri) {
    throw new UnsupportedFeatureException(uri + " cannot be followed until the tree is in a file");
  }

  @Override
  public boolean isArrayTag(String tag) {
    return Tags.isNdarray(tag);
  }

  @Override
  public NdArray bind(TreeNode node) {
    return NdarrayNode.bind(node);
  }
}
