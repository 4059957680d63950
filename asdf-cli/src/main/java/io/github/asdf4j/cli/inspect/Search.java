package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.text.Spelling;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A search of a tree. It does not look inside arrays.
 *
 * @param pattern what to find in any part of a text
 * @param keys whether to look at the keys of mappings
 * @param values whether to look at scalars, both as the file spells them and as they are printed
 * @param tags whether to look at full tags
 */
public record Search(Pattern pattern, boolean keys, boolean values, boolean tags) {
  /** Reports the matches in tree order, under every path that reaches them. */
  public void run(Located root, Consumer<Located> matches) {
    root.checkExpansion();
    visit(root, false, Collections.newSetFromMap(new IdentityHashMap<>()), matches);
  }

  private void visit(
      Located at, boolean keyMatches, Set<Node> ancestors, Consumer<Located> matches) {
    Node node = at.node();
    if (keyMatches || valueMatches(node) || (tags && node.tag().filter(this::isIn).isPresent())) {
      matches.accept(at);
    }
    if (!(node instanceof ScalarNode) && !node.isArray() && ancestors.add(node)) {
      boolean keyed = keys && node instanceof MappingNode;
      for (Map.Entry<String, Node> child : Located.children(node)) {
        visit(at.child(child), keyed && isIn(child.getKey()), ancestors, matches);
      }
      ancestors.remove(node);
    }
  }

  private boolean valueMatches(Node node) {
    return values
        && node instanceof ScalarNode scalar
        && (isIn(scalar.text()) || isIn(Spelling.spell(scalar.value())));
  }

  private boolean isIn(String text) {
    return pattern.matcher(text).find();
  }
}
