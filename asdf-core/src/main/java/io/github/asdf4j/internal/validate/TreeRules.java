package io.github.asdf4j.internal.validate;

import io.github.asdf4j.Node;
import io.github.asdf4j.Validation;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Demands on a tree beyond those of the format, such as schemas. */
public record TreeRules(Predicate<String> knownTags, Function<Node, Validation> check) {
  public static final TreeRules NONE =
      new TreeRules(tag -> false, tree -> new Validation(List.of(), List.of(), List.of()));
}
