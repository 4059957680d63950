package io.github.asdf4j.convert.internal.edit;

import io.github.asdf4j.Node;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.tree.Branch;
import io.github.asdf4j.internal.tree.Edits;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a pointer that a user typed, so that a slip makes no key beside the one that was meant. */
final class TypedPointer {
  // In a shorter word, one letter often makes another word: min and mid, ra and dra.
  private static final Pattern WORD = Pattern.compile("[A-Za-z][a-z]{5,}|[A-Z]{6,}");
  private static final Pattern SEPARATORS = Pattern.compile("[\\s_]|(?<=\\p{L})-(?=\\p{L})");
  private static final int LONGEST_NAME = 64;

  private final Located root;
  private final Edits edits;

  /** For each mapping of the unchanged tree, its keys by their {@link #forms}. */
  private final Map<String, Map<String, String>> keysByForm = new HashMap<>();

  TypedPointer(Located root, Edits edits) {
    this.root = root;
    this.edits = edits;
  }

  String read(String typed) {
    String pointer = "";
    for (String step : Pointers.split(typed)) {
      String exact = pointer + "/" + Pointers.escape(step);
      pointer = edits.peek(exact) == null ? withNewStep(pointer, step.strip()) : exact;
    }
    return pointer;
  }

  private String withNewStep(String holder, String step) {
    String pointer = holder + "/" + Pointers.escape(step);
    TreeNode above = edits.peek(holder);
    if (edits.peek(pointer) != null || (above != null && !(above instanceof Mapping))) {
      return pointer;
    } else if (step.isEmpty() || step.equals("-")) {
      throw refusal(holder, step.isEmpty() ? "a key is empty" : "there is no list to append to");
    }
    // As in header.Redshift or list[0].
    String[] parts = step.replace("]", "").split("[.\\[\\\\]", -1);
    if (parts.length > 1) {
      String path = holder + "/" + Pointers.escape(String.join("\0", parts)).replace('\0', '/');
      if (edits.peek(path) != null) {
        return path;
      }
      String first = Objects.requireNonNullElse(twinOf(holder, parts[0]), parts[0]);
      if (edits.peek(holder + "/" + Pointers.escape(first)) instanceof Branch) {
        throw refusal(holder, "there is no key '" + step + "'; did you mean " + path + "?");
      }
    }
    String twin = twinOf(holder, step);
    if (twin != null) {
      throw refusal(holder, "there is no key '" + step + "'; did you mean " + twin + "?");
    }
    return pointer;
  }

  private @Nullable String twinOf(String holder, String step) {
    Map<String, String> known = keysByForm.computeIfAbsent(holder, this::keysOf);
    for (String form : forms(step)) {
      String twin = known.get(form);
      if (twin != null && edits.peek(holder + "/" + Pointers.escape(twin)) != null) {
        return twin;
      }
    }
    return null;
  }

  private Map<String, String> keysOf(String holder) {
    Map<String, String> keys = new HashMap<>();
    TreeNode mapping = new Edits(root.node()).peek(holder);
    if (mapping instanceof Mapping) {
      for (Map.Entry<String, Node> child : Located.children(mapping.node())) {
        forms(child.getKey()).forEach(form -> keys.putIfAbsent(form, child.getKey()));
      }
    }
    return keys;
  }

  /**
   * A name without case and separators, and the same with each letter of its long words left out.
   * Two names share a form if they differ by one wrong, missing or swapped letter.
   */
  private static List<String> forms(String name) {
    List<String> forms = new ArrayList<>(List.of(folded(name)));
    Matcher word = WORD.matcher(name);
    while (name.length() <= LONGEST_NAME && word.find()) {
      // A first letter often tells names apart, as in xoffset and yoffset.
      for (int at = word.start() + 1; at < word.end(); at++) {
        forms.add(folded(name.substring(0, at) + name.substring(at + 1)));
      }
    }
    return forms;
  }

  private static String folded(String name) {
    return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  private RuntimeException refusal(String holder, String cause) {
    return new Located(root.file(), holder, root.node())
        .mismatch(cause + (cause.endsWith("?") ? " Add" : "; add") + " --exact to make the key");
  }
}
