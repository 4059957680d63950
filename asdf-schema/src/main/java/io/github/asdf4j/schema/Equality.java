package io.github.asdf4j.schema;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Numbers nodes so that equal content has one number, in time that aliases cannot inflate. */
final class Equality {
  private final IdentityHashMap<Node, Integer> ofCollection = new IdentityHashMap<>();
  private final Map<String, Integer> ofContent = new HashMap<>();

  int numberOf(Node node) {
    if (node instanceof ScalarNode scalar) {
      return numberOf(content(scalar));
    }
    // A node that contains itself sees a number of its own there.
    Integer known = ofCollection.putIfAbsent(node, -1 - ofCollection.size());
    if (known != null) {
      return known;
    }
    Object parts;
    if (node instanceof MappingNode mapping) {
      Map<Integer, Integer> entries = new TreeMap<>();
      for (Map.Entry<ScalarNode, Node> entry : mapping.entries()) {
        entries.put(numberOf(entry.getKey()), numberOf(entry.getValue()));
      }
      parts = entries;
    } else {
      List<Integer> items = new ArrayList<>();
      for (Node item : node.asList()) {
        items.add(numberOf(item));
      }
      parts = items;
    }
    int number = numberOf(parts.toString());
    ofCollection.put(node, number);
    return number;
  }

  private int numberOf(String content) {
    Integer known = ofContent.putIfAbsent(content, ofContent.size());
    return known == null ? ofContent.size() - 1 : known;
  }

  boolean contains(List<Node> choices, Node node) {
    String text = Values.string(node);
    for (Node choice : choices) {
      if (text == null ? numberOf(choice) == numberOf(node) : text.equals(Values.string(choice))) {
        return true;
      }
    }
    return false;
  }

  private static String content(ScalarNode scalar) {
    Object value = Values.value(scalar);
    if (value instanceof Number number) {
      return "number " + (Values.isFinite(number) ? Values.exact(number).toPlainString() : number);
    }
    return Values.type(scalar) + " " + (value instanceof byte[] ? scalar.text() : value);
  }
}
