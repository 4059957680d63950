package io.github.asdf4j.internal.tree;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.internal.text.Suggestions;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One search by pointer, which counts the references that it follows. */
final class Lookup {
  // A file can have any number of broken references, and a hint compares every key.
  private static final int MAX_KEYS_FOR_HINT = 32;

  private final TreeNode start;
  private final Set<TreeNode> following = Collections.newSetFromMap(new IdentityHashMap<>(2));
  private long followed;
  private TreeNode lastFound;
  private String missingStep = "";

  Lookup(TreeNode start) {
    this.start = start;
    this.lastFound = start;
  }

  @Nullable TreeNode find(String pointer) {
    return find(start, pointer);
  }

  TreeNode require(String pointer) {
    TreeNode found = find(pointer);
    if (found == null) {
      throw lastFound.named(new MismatchException(whatIsMissing(lastFound, missingStep)));
    }
    return found;
  }

  private @Nullable TreeNode find(TreeNode from, String pointer) {
    TreeNode at = from;
    for (String step : Pointers.split(pointer)) {
      at = step.equals(Mapping.REF) ? at : resolve(at);
      TreeNode child = at.child(step);
      if (child == null) {
        lastFound = at;
        missingStep = step;
        return null;
      }
      at = child;
    }
    return resolve(at);
  }

  TreeNode resolve(TreeNode node) {
    String uri = node.reference();
    if (uri == null) {
      return node;
    }
    long limit = start.document.options().limit(Limit.REFERENCE_CHAIN);
    if (!following.add(node)) {
      throw node.named(new DamagedFileException("the reference " + uri + " leads back to itself"));
    } else if (++followed > limit) {
      throw node.named(
          new LimitExceededException("too many references in a row", Limit.REFERENCE_CHAIN, limit));
    }
    int hash = uri.indexOf('#');
    String file = hash < 0 ? uri : uri.substring(0, hash);
    TreeNode root;
    try {
      root = file.isEmpty() ? rootFor(node) : node.document.rootOf(file);
    } catch (AsdfException e) {
      throw node.named(e);
    }
    TreeNode target = find(root, hash < 0 ? "" : Pointers.percentDecode(uri.substring(hash + 1)));
    if (target == null) {
      throw node.named(
          new DamagedFileException(
              "the reference "
                  + uri
                  + " has no target: "
                  + (lastFound.childCount() <= MAX_KEYS_FOR_HINT
                      ? whatIsMissing(lastFound, missingStep)
                      : "there is no '" + missingStep + "' in " + lastFound.describe())));
    }
    following.remove(node);
    return target;
  }

  /** In an edited tree, a local reference must see the edits. */
  private TreeNode rootFor(TreeNode node) {
    boolean own = node.document == start.document || node.document instanceof Detached;
    return start.isRoot() && own ? start : node.document.root();
  }

  static String whatIsMissing(TreeNode lastFound, String missingStep) {
    if (!(lastFound instanceof Mapping)) {
      return "there is no '" + missingStep + "' in " + lastFound.describe();
    }
    List<String> keys =
        IntStream.range(0, lastFound.childCount()).mapToObj(lastFound::stepAt).toList();
    return "there is no key '" + missingStep + "'" + Suggestions.hint(missingStep, keys);
  }
}
