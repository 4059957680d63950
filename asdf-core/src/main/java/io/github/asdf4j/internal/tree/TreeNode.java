package io.github.asdf4j.internal.tree;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.internal.text.Faults;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What all nodes share: a tag, a place in a file, and the typed views. */
public abstract sealed class TreeNode permits Branch, Scalar {
  final Document document;
  final @Nullable String tag;

  // Set while parsing, before the tree is published. An alias keeps its anchor's place.
  @Nullable TreeNode parent;
  @Nullable Object step;
  @Nullable String anchor;

  /** Those of a collection itself, or of the entry that has this scalar as its key. */
  @Nullable Comments comments;

  TreeNode(Document document, @Nullable String tag) {
    this.document = document;
    this.tag = tag;
  }

  public static TreeNode of(Node node) {
    return (TreeNode) node;
  }

  public final Node node() {
    return (Node) this;
  }

  public final Document document() {
    return document;
  }

  /** The file and pointer, for messages. */
  public final String place() {
    return parent == null ? document.name() : document.name() + ": " + pointer();
  }

  /** Names this node in a failure. */
  public final AsdfException named(AsdfException failure) {
    return Faults.at(failure, document.name(), pointer());
  }

  public final String pointer() {
    Deque<String> steps = new ArrayDeque<>();
    for (TreeNode at = this; at.parent != null; at = at.parent) {
      steps.addFirst("/" + Pointers.escape(String.valueOf(at.step)));
    }
    return String.join("", steps);
  }

  /** The node in a few words, for messages. */
  public abstract String describe();

  /** The child for one step of a pointer. */
  public abstract @Nullable TreeNode child(String step);

  /** A copy with another tag. */
  abstract TreeNode copy(@Nullable String newTag);

  final <T extends TreeNode> T inSamePlace(T copy) {
    copy.parent = parent;
    copy.step = step;
    copy.anchor = anchor;
    copy.comments = comments;
    return copy;
  }

  /** Whether this is the root of its tree, or was derived from the root. */
  public final boolean isRoot() {
    return parent == null;
  }

  public final boolean holdsArray() {
    return (this instanceof Branch branch && branch.array != null)
        || (isArray() && document.defersArrays());
  }

  /** The children as the file has them, so with merge keys and repeated keys. */
  abstract List<TreeNode> writtenValues();

  abstract int childCount();

  abstract TreeNode childAt(int index);

  abstract String stepAt(int index);

  /** The URI, if this is a reference. */
  public @Nullable String reference() {
    return null;
  }

  public final Optional<String> tag() {
    return tag == null || tag.equals(Tags.BARE) ? Optional.empty() : Optional.of(tag);
  }

  public final Node at(String pointer) {
    return new Lookup(this).require(pointer).node();
  }

  public final Optional<Node> find(String pointer) {
    return Optional.ofNullable(new Lookup(this).find(pointer)).map(TreeNode::node);
  }

  public final Node with(String pointer, @Nullable Object value) {
    return new Edits(node()).set(pointer, value).result();
  }

  public final Node without(String pointer) {
    return new Edits(node()).remove(List.of(pointer)).result();
  }

  public final Node withTag(String newTag) {
    if (newTag.isEmpty() || (holdsArray() && !Tags.isNdarray(newTag))) {
      throw new IllegalArgumentException("'" + newTag + "' cannot be the tag of " + describe());
    }
    return copy(newTag).node();
  }

  public final Node withHistory(String description, Instant time) {
    return Edits.withHistory(this, description, time).node();
  }

  public final Node resolve() {
    return target().node();
  }

  public final TreeNode target() {
    return reference() == null ? this : new Lookup(this).resolve(this);
  }

  public boolean isArray() {
    return tag != null && !(this instanceof Scalar) && document.isArrayTag(tag);
  }

  public final NdArray asArray() {
    TreeNode target = target();
    if (!target.isArray()) {
      throw target instanceof Mapping
              && !(target.document instanceof Detached)
              && Tags.isZarr(target.tag)
          ? target.named(Tags.zarrIsMissing())
          : target.mismatch("an array");
    }
    NdArray array = ((Branch) target).array;
    return array == null ? target.document.bind(target) : array;
  }

  public final boolean isNull() {
    return this instanceof Scalar scalar && scalar.value() == null;
  }

  public final String asString() {
    return scalarValue(String.class, "a string");
  }

  public final boolean asBoolean() {
    return scalarValue(Boolean.class, "a boolean");
  }

  public final long asLong() {
    BigInteger value = asBigInteger();
    if (value.bitLength() > 63) {
      throw mismatch("an integer of at most 64 bits");
    }
    return value.longValue();
  }

  public final BigInteger asBigInteger() {
    TreeNode target = target();
    if (target instanceof Mapping mapping && Tags.isInteger(mapping.tag)) {
      return mapping.taggedInteger();
    }
    return target instanceof Scalar scalar && scalar.value() instanceof Long small
        ? BigInteger.valueOf(small)
        : scalarValue(BigInteger.class, "an integer");
  }

  public final double asDouble() {
    TreeNode target = target();
    if (!Tags.isInteger(target.tag)
        && scalarValue(Number.class, "a number") instanceof Double real) {
      return real;
    }
    BigInteger exact = asBigInteger();
    double rounded = exact.doubleValue();
    if (Double.isInfinite(rounded) || !new BigDecimal(rounded).toBigInteger().equals(exact)) {
      throw mismatch("a number that a double holds exactly");
    }
    return rounded;
  }

  public final Instant asInstant() {
    if (AstropyTime.marks(target())) {
      return AstropyTime.instant(target());
    }
    Object value = scalarValue(java.time.temporal.Temporal.class, "a timestamp");
    if (value instanceof OffsetDateTime zoned) {
      return zoned.toInstant();
    }
    LocalDateTime time =
        value instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) value;
    return time.toInstant(ZoneOffset.UTC);
  }

  public List<Node> asList() {
    if (target() instanceof Sequence sequence) {
      return sequence.asList();
    }
    throw target().mismatch("a sequence");
  }

  public Map<String, Node> asMap() {
    throw mismatch("a mapping");
  }

  public final void walk(BiPredicate<String, Node> visitor) {
    new Walk(this).run(visitor);
  }

  private <T> T scalarValue(Class<T> type, String expected) {
    TreeNode target = target();
    Object value = target instanceof Scalar scalar ? scalar.value() : null;
    if (value == null || !type.isInstance(value)) {
      throw target.mismatch(expected);
    }
    return type.cast(value);
  }

  final AsdfException mismatch(String expected) {
    return named(new MismatchException("expected " + expected + ", found " + describe()));
  }

  @Override
  public String toString() {
    return describe();
  }
}
