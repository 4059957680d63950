package io.github.asdf4j.internal.tree;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A mapping. */
public final class Mapping extends Branch implements MappingNode {
  static final String REF = "$ref";
  private static final Entries UNFILLED = new Entries(0);

  /** The entries after merging. */
  Entries entries = UNFILLED;

  /** The keys and values in turn as the file gives them, if a key is a merge key or repeated. */
  @Nullable List<TreeNode> unmerged;

  Mapping(Document document, @Nullable String tag, boolean flow) {
    super(document, tag, flow);
  }

  @Override
  Mapping copy(@Nullable String newTag) {
    Mapping copy = withSameContent(new Mapping(document, newTag, flow));
    copy.entries = entries;
    copy.unmerged = unmerged;
    return copy;
  }

  /** A copy with entries of its own, in which merge keys are written out. */
  Mapping editable() {
    Mapping copy = copy(tag);
    copy.entries = entries.without(new BitSet());
    copy.unmerged = null;
    List<Comments.Line> ofMerges = new ArrayList<>();
    for (int i = 0; unmerged != null && i < unmerged.size(); i += 2) {
      if (unmerged.get(i) instanceof Scalar key && key.isMergeKey()) {
        ofMerges.addAll(Comments.ofEntry(key, unmerged.get(i + 1)));
      }
    }
    if (entries.size() > 0) {
      copy.entries.put(entries.key(0).below(ofMerges), entries.value(0));
    }
    return copy;
  }

  public boolean hasMergeKeys() {
    return unmerged != null && writtenKeys().stream().anyMatch(Scalar::isMergeKey);
  }

  /** The keys that the file gives more than once. */
  public List<Scalar> repeatedKeys() {
    return entries.repeatedKeys();
  }

  @Override
  List<Scalar> writtenKeys() {
    return written(0, Scalar.class);
  }

  @Override
  List<TreeNode> writtenValues() {
    return written(1, TreeNode.class);
  }

  private <T> List<T> written(int first, Class<T> type) {
    List<TreeNode> inTurn = unmerged == null ? entries.inTurn() : unmerged;
    List<T> half = new ArrayList<>(inTurn.size() / 2);
    for (int i = first; i < inTurn.size(); i += 2) {
      half.add(type.cast(inTurn.get(i)));
    }
    return half;
  }

  @Override
  @Nullable Comments commentsAt(List<Scalar> keys, int index) {
    return keys.get(index).comments;
  }

  boolean isFilled() {
    return entries != UNFILLED;
  }

  @Override
  public List<Map.Entry<ScalarNode, Node>> entries() {
    List<Map.Entry<ScalarNode, Node>> list = new ArrayList<>(entries.size());
    for (int i = 0; i < entries.size(); i++) {
      list.add(Map.entry(entries.key(i), entries.value(i).node()));
    }
    return Collections.unmodifiableList(list);
  }

  @Override
  public Map<String, Node> asMap() {
    Map<String, Node> map = new LinkedHashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      if (map.put(stepAt(i), entries.value(i).node()) != null) {
        throw named(new MismatchException("two keys of different types are spelled " + stepAt(i)));
      }
    }
    return Collections.unmodifiableMap(map);
  }

  @Override
  public @Nullable String reference() {
    return entries.size() == 1
            && entries.key(0).text().equals(REF)
            && entries.value(0) instanceof Scalar scalar
            && scalar.value() instanceof String uri
        ? uri
        : null;
  }

  /** The value of a {@code core/integer}: a sign, and 32-bit words with the lowest first. */
  BigInteger taggedInteger() {
    String sign = at("/sign").asString();
    NdArray words = at("/words").asArray();
    if (!sign.equals("+") && !sign.equals("-")) {
      throw named(new DamagedFileException("the sign is '" + sign + "', not + or -"));
    } else if (words.size() > 1 << 24) {
      throw named(new LimitExceededException("the integer has " + words.size() + " words"));
    }
    long[] values = words.size() == 0 ? new long[0] : words.readLongs();
    ByteBuffer magnitude = ByteBuffer.allocate(4 * values.length);
    for (int i = values.length - 1; i >= 0; i--) {
      if (values[i] >>> 32 != 0) {
        throw named(new DamagedFileException("the word " + values[i] + " is not a uint32"));
      }
      magnitude.putInt((int) values[i]);
    }
    return new BigInteger(sign.equals("-") ? -1 : 1, magnitude.array());
  }

  @Override
  public String describe() {
    return isArray() ? "an array" : tag == null ? "a mapping" : "a mapping tagged " + tag;
  }

  @Override
  public @Nullable TreeNode child(String step) {
    int at = entries.indexOfStep(step);
    return at < 0 ? null : entries.value(at);
  }

  @Override
  int childCount() {
    return entries.size();
  }

  @Override
  TreeNode childAt(int index) {
    return entries.value(index);
  }

  @Override
  String stepAt(int index) {
    return entries.key(index).spelling();
  }
}
