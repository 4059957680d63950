package io.github.asdf4j.convert.internal.loss;

import io.github.asdf4j.Node;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the parts of a tree that an output does not hold. */
public final class Unwritten {
  /** These describe an ASDF file, not its data. */
  private static final Set<String> BOOKKEEPING = Set.of("/asdf_library", "/history/extensions");

  private final Set<String> written;
  private final Set<String> above = new HashSet<>();
  private final List<String> found = new ArrayList<>();

  private Unwritten(Collection<String> pointers) {
    written = new HashSet<>(pointers);
    written.addAll(BOOKKEEPING);
    for (String pointer : written) {
      for (int end = pointer.indexOf('/'); end >= 0; end = pointer.indexOf('/', end + 1)) {
        above.add(pointer.substring(0, end));
      }
    }
  }

  /** The pointers of the largest parts of a selection that lie beside all the written ones. */
  public static List<String> in(List<Located> selected, Collection<String> written) {
    Unwritten search = new Unwritten(written);
    for (Located at : selected) {
      if (written.stream().noneMatch(pointer -> at.pointer().startsWith(pointer + "/"))) {
        search.visit(at);
      }
    }
    return search.found;
  }

  private void visit(Located at) {
    if (written.contains(at.pointer())) {
      return;
    }
    List<Map.Entry<String, Node>> children = Located.children(at.node());
    if (above.contains(at.pointer()) && !at.isValue()) {
      children.forEach(entry -> visit(at.child(entry)));
    } else {
      found.add(at.pointer());
    }
  }
}
