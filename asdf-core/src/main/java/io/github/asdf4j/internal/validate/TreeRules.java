package io.github.asdf4j.internal.validate;

import io.github.asdf4j.Node;
import java.util.function.BiConsumer;

/** Demands on a tree beyond those of the format, such as schemas. */
public interface TreeRules {
  TreeRules NONE =
      new TreeRules() {
        @Override
        public boolean knows(String tag) {
          return false;
        }

        @Override
        public void check(
            Node tree, BiConsumer<String, String> problems, BiConsumer<String, String> warnings) {}
      };

  boolean knows(String tag);

  /** Hands on the pointer and the cause of each finding. */
  void check(Node tree, BiConsumer<String, String> problems, BiConsumer<String, String> warnings);
}
