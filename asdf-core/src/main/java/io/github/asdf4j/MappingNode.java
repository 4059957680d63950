package io.github.asdf4j;

import io.github.asdf4j.internal.tree.Mapping;
import java.util.List;
import java.util.Map;

/** A mapping, with its merge keys applied. YAML's ordered maps and sets are mappings too. */
public sealed interface MappingNode extends Node permits Mapping {
  /** The entries in order, each key with its own type. */
  List<Map.Entry<ScalarNode, Node>> entries();
}
