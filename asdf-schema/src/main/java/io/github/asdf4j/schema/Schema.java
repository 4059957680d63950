package io.github.asdf4j.schema;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The keywords of one schema mapping. The schemas inside it are compiled on first use. */
final class Schema {
  private static final Set<String> TYPES =
      Set.of("object", "array", "string", "number", "integer", "boolean", "null");

  private final Registry registry;
  private final SchemaFile file;
  private final Node node;

  final @Nullable String title;
  final @Nullable Link reference;
  final List<String> types;
  final boolean dateTime;
  final @Nullable Regex tag;
  final @Nullable List<Node> choices;
  final List<Link> allOf;
  final List<Link> anyOf;
  final List<Link> oneOf;
  final @Nullable Link not;

  final @Nullable Number minimum;
  final @Nullable Number maximum;
  final boolean exclusiveMinimum;
  final boolean exclusiveMaximum;
  final @Nullable Number multipleOf;
  final @Nullable Regex pattern;
  final Range length;

  final Range itemCount;
  final boolean uniqueItems;
  private final List<Link> leadingItems;
  private final @Nullable Link otherItems;
  final int allowedItems;

  final Range keyCount;
  final List<String> required;
  final List<String> defaulted = new ArrayList<>();
  private final Map<String, Link> properties = new HashMap<>();
  private final Map<Regex, Link> patternProperties = new LinkedHashMap<>();
  private final @Nullable Link otherProperties;
  final boolean closed;
  final Map<String, List<String>> dependentKeys = new LinkedHashMap<>();
  final Map<String, Link> dependentSchemas = new LinkedHashMap<>();

  final @Nullable Number ndim;
  final @Nullable Number maxNdim;
  final @Nullable Node datatype;
  final boolean exactDatatype;

  record Range(long least, long most) {}

  /** A schema that is written in place or named by a URI. */
  static final class Link {
    final String uri;
    private final Supplier<@Nullable Schema> source;
    private volatile @Nullable Schema target;
    private volatile boolean known;

    Link(String uri, Supplier<@Nullable Schema> source) {
      this.uri = uri;
      this.source = source;
    }

    /** Null if the URI names nothing that is loaded. */
    @Nullable Schema target() {
      if (!known) {
        target = source.get();
        known = true;
      }
      return target;
    }
  }

  Schema(Registry registry, SchemaFile file, Node node) {
    this.registry = registry;
    this.file = file;
    this.node = node;
    if (!(node instanceof MappingNode)) {
      throw malformed("a schema", "a mapping", node);
    }
    title = Values.string(get("title"));
    String ref = text("$ref");
    String uri =
        ref == null
            ? ""
            : file.resolve(ref) + ref.substring(SchemaFile.withoutFragment(ref).length());
    reference = ref == null ? null : new Link(uri, () -> registry.find(uri));
    types = names(get("type"));
    if (!TYPES.containsAll(types)) {
      throw new DamagedFileException(file.name() + ": unknown type " + String.join(", ", types));
    }
    dateTime = "date-time".equals(Values.string(get("format")));
    String glob = text("tag");
    tag = glob == null ? null : Regex.ofGlob(glob);
    choices = get("enum") == null ? null : list("enum");
    allOf = links("allOf");
    anyOf = links("anyOf");
    oneOf = links("oneOf");
    not = optionalLink("not");

    minimum = number("minimum");
    maximum = number("maximum");
    exclusiveMinimum = is("exclusiveMinimum", true);
    exclusiveMaximum = is("exclusiveMaximum", true);
    multipleOf = number("multipleOf");
    String source = text("pattern");
    pattern = source == null ? null : regex(source);
    length = range("minLength", "maxLength");

    itemCount = range("minItems", "maxItems");
    uniqueItems = is("uniqueItems", true);
    boolean tuple = get("items") instanceof SequenceNode;
    leadingItems = tuple ? links("items") : List.of();
    otherItems = optionalLink(tuple ? "additionalItems" : "items");
    allowedItems = tuple && is("additionalItems", false) ? leadingItems.size() : Integer.MAX_VALUE;

    keyCount = range("minProperties", "maxProperties");
    required = list("required").stream().map(this::name).toList();
    for (Map.Entry<String, Node> entry : map("properties").entrySet()) {
      properties.put(entry.getKey(), link(entry.getValue()));
      if (Values.child(entry.getValue(), "default") != null) {
        defaulted.add(entry.getKey());
      }
    }
    map("patternProperties")
        .forEach((key, value) -> patternProperties.put(regex(key), link(value)));
    otherProperties = optionalLink("additionalProperties");
    closed = is("additionalProperties", false);
    for (Map.Entry<String, Node> entry : map("dependencies").entrySet()) {
      if (entry.getValue() instanceof MappingNode) {
        dependentSchemas.put(entry.getKey(), link(entry.getValue()));
      } else {
        dependentKeys.put(entry.getKey(), names(entry.getValue()));
      }
    }

    ndim = number("ndim");
    maxNdim = number("max_ndim");
    datatype = get("datatype");
    exactDatatype = is("exact_datatype", true);
  }

  @Nullable Link ofItem(int index) {
    return index < leadingItems.size() ? leadingItems.get(index) : otherItems;
  }

  boolean buildsOnOthers() {
    return reference != null || not != null || allOf.size() + anyOf.size() + oneOf.size() > 0;
  }

  boolean describesItems() {
    return otherItems != null || !leadingItems.isEmpty();
  }

  boolean describesValues() {
    return closed
        || otherProperties != null
        || !properties.isEmpty()
        || !patternProperties.isEmpty();
  }

  /** The schemas for the value of a key. */
  List<Link> ofKey(String key) {
    Link named = properties.get(key);
    List<Link> links = named == null ? List.of() : List.of(named);
    for (Map.Entry<Regex, Link> entry : patternProperties.entrySet()) {
      if (entry.getKey().isFoundIn(key)) {
        links = new ArrayList<>(links);
        links.add(entry.getValue());
      }
    }
    return links.isEmpty() && otherProperties != null ? List.of(otherProperties) : links;
  }

  /** Gives each value or item of a node with each schema that applies to it. */
  void forEachChild(Node parent, BiConsumer<Node, Link> action) {
    if (parent instanceof MappingNode mapping && describesValues()) {
      for (Map.Entry<ScalarNode, Node> entry : mapping.entries()) {
        for (Link link : ofKey(Values.spelling(entry.getKey()))) {
          action.accept(entry.getValue(), link);
        }
      }
    } else if (parent instanceof SequenceNode && describesItems()) {
      List<Node> items = parent.asList();
      for (int i = 0; i < items.size(); i++) {
        Link link = ofItem(i);
        if (link != null) {
          action.accept(items.get(i), link);
        }
      }
    }
  }

  private @Nullable Node get(String keyword) {
    return Values.child(node, keyword);
  }

  private boolean is(String keyword, boolean value) {
    return get(keyword) instanceof ScalarNode flag && Boolean.valueOf(value).equals(flag.value());
  }

  private @Nullable String text(String keyword) {
    Node value = get(keyword);
    if (value != null && Values.string(value) == null) {
      throw malformed(keyword, "a string", value);
    }
    return Values.string(value);
  }

  private @Nullable Number number(String keyword) {
    Node value = get(keyword);
    if (value == null) {
      return null;
    } else if (value instanceof ScalarNode scalar && scalar.value() instanceof Number number) {
      return number;
    }
    try {
      // JSON's 1e5 is a string to YAML 1.1.
      return Double.valueOf(name(value));
    } catch (NumberFormatException e) {
      throw malformed(keyword, "a number", value);
    }
  }

  private Range range(String least, String most) {
    return new Range(
        Objects.<Number>requireNonNullElse(number(least), 0L).longValue(),
        Objects.<Number>requireNonNullElse(number(most), Long.MAX_VALUE).longValue());
  }

  private List<Node> list(String keyword) {
    Node value = get(keyword);
    if (value != null && !(value instanceof SequenceNode)) {
      throw malformed(keyword, "a list", value);
    }
    return Values.oneOrMany(value);
  }

  private Map<String, Node> map(String keyword) {
    Node value = get(keyword);
    if (value != null && !(value instanceof MappingNode)) {
      throw malformed(keyword, "a mapping", value);
    }
    return value == null ? Map.of() : value.asMap();
  }

  private List<String> names(@Nullable Node value) {
    return value == null ? List.of() : Values.oneOrMany(value).stream().map(this::name).toList();
  }

  private String name(Node value) {
    if (value instanceof ScalarNode scalar) {
      return Values.spelling(scalar);
    }
    throw malformed("a name or number", "a scalar", value);
  }

  private Link link(Node value) {
    return new Link(file.base(), () -> registry.compile(file, value));
  }

  private @Nullable Link optionalLink(String keyword) {
    Node value = get(keyword);
    boolean flag = keyword.startsWith("additional") && (is(keyword, true) || is(keyword, false));
    return value == null || flag ? null : link(value);
  }

  private List<Link> links(String keyword) {
    return list(keyword).stream().map(this::link).toList();
  }

  private Regex regex(String source) {
    try {
      return Regex.ofPython(source);
    } catch (PatternSyntaxException e) {
      throw new DamagedFileException(
          file.name() + ": the pattern " + source + " is malformed: " + e.getDescription(), e);
    }
  }

  private DamagedFileException malformed(String what, String expected, Node found) {
    return new DamagedFileException(
        file.name() + ": " + what + " must be " + expected + ", not " + Values.describe(found));
  }
}
