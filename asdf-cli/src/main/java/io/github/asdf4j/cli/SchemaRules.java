package io.github.asdf4j.cli;

import io.github.asdf4j.Node;
import io.github.asdf4j.internal.validate.TreeRules;
import io.github.asdf4j.schema.Schemas;
import java.util.function.BiConsumer;

/** Lets validation use schemas, which the core module does not know. */
record SchemaRules(Schemas schemas) implements TreeRules {
  @Override
  public boolean knows(String tag) {
    return schemas.knows(tag);
  }

  @Override
  public void check(
      Node tree, BiConsumer<String, String> problems, BiConsumer<String, String> warnings) {
    for (Schemas.Finding found : schemas.validate(tree)) {
      (found.isWarning() ? warnings : problems).accept(found.pointer(), found.message());
    }
  }
}
