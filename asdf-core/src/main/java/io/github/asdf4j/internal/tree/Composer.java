package io.github.asdf4j.internal.tree;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.UnsupportedFeatureException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;

/** Builds nodes from parser events, without recursion: anchors, merge keys and ordered maps. */
final class Composer {
  private static final int MAX_SHARED_TEXTS = 4096;

  private final Document document;
  private final LineBreaks breaks;
  private final int linesBefore;
  private final Map<String, TreeNode> anchors = new HashMap<>();
  private final Map<String, String> sharedTexts = new HashMap<>();
  private final Deque<Open> open = new ArrayDeque<>();

  /** The children of every open collection, those of the innermost last. */
  private final List<TreeNode> children = new ArrayList<>();

  private long mergedEntries;

  /** An unfinished collection. An ordered map is written as a list of one-entry maps. */
  private record Open(TreeNode node, int firstChild, boolean listOfPairs) {}

  Composer(Document document, LineBreaks breaks, int linesBefore) {
    this.document = document;
    this.breaks = breaks;
    this.linesBefore = linesBefore;
  }

  TreeNode compose(Parser parser) {
    while (parser.hasNext()) {
      Event event = parser.next();
      switch (event.getEventId()) {
        case Scalar -> add(scalar((ScalarEvent) event), (NodeEvent) event);
        case Alias -> children.add(anchored((AliasEvent) event));
        case MappingStart, SequenceStart -> start((CollectionStartEvent) event);
        case MappingEnd, SequenceEnd -> finish(open.removeLast(), event);
        case DocumentStart -> {
          if (!children.isEmpty()) {
            throw damage(event, "a second YAML document starts");
          }
        }
        default -> {}
      }
    }
    return children.isEmpty() ? new Scalar(document, null, "", Style.PLAIN) : children.get(0);
  }

  private Scalar scalar(ScalarEvent event) {
    String text = breaks.restore(event.getValue(), event.isDQuoted(), event.isLiteral());
    Open holder = open.peekLast();
    boolean isKey =
        holder != null
            && holder.node instanceof Mapping
            && (children.size() - holder.firstChild) % 2 == 0;
    return new Scalar(document, tag(event.getTag()), isKey ? shared(text) : text, style(event));
  }

  private static Style style(ScalarEvent event) {
    if (event.isPlain()) {
      return Style.PLAIN;
    }
    return event.isSQuoted()
        ? Style.SINGLE_QUOTED
        : event.isDQuoted() ? Style.DOUBLE_QUOTED : Style.BLOCK;
  }

  private @Nullable String tag(Optional<String> tag) {
    return tag.isEmpty() ? null : shared(tag.get());
  }

  /** Keys and tags repeat, and one copy of each saves much of a large tree's memory. */
  private String shared(String text) {
    String known = sharedTexts.get(text);
    if (known == null && sharedTexts.size() < MAX_SHARED_TEXTS) {
      sharedTexts.put(text, text);
    }
    return known == null ? text : known;
  }

  private TreeNode anchored(AliasEvent event) {
    TreeNode node = anchors.get(event.getAlias().getValue());
    if (node == null) {
      throw damage(event, "the alias *" + event.getAlias().getValue() + " has no anchor before it");
    }
    return node;
  }

  private void add(TreeNode node, NodeEvent event) {
    Open holder = open.peekLast();
    if (holder != null) {
      int index = children.size() - holder.firstChild;
      node.parent = holder.node;
      if (holder.node instanceof Sequence || holder.listOfPairs) {
        node.step = index;
      } else if (index % 2 == 1 && children.get(children.size() - 1) instanceof Scalar key) {
        node.step = key.spelling();
      }
    }
    Optional<Anchor> anchor = event.getAnchor();
    if (anchor.isPresent()) {
      node.anchor = anchor.get().getValue();
      anchors.put(node.anchor, node);
    }
    children.add(node);
  }

  private void start(CollectionStartEvent event) {
    long maxDepth = document.options().limit(Limit.NESTING);
    if (open.size() >= maxDepth) {
      throw new LimitExceededException("the tree is nested too deeply", Limit.NESTING, maxDepth);
    }
    String tag = tag(event.getTag());
    boolean list = event.getEventId() == Event.ID.SequenceStart;
    boolean pairs = list && Tags.OMAP.equals(tag);
    TreeNode node =
        list && !pairs
            ? new Sequence(document, tag, event.isFlow())
            : new Mapping(document, tag, event.isFlow());
    add(node, event);
    open.addLast(new Open(node, children.size(), pairs));
  }

  private void finish(Open done, Event end) {
    List<TreeNode> content = children.subList(done.firstChild, children.size());
    if (done.node instanceof Sequence sequence) {
      sequence.fill(content);
    } else if (done.listOfPairs) {
      fillFromPairs((Mapping) done.node, content, end);
    } else {
      fill((Mapping) done.node, content, end);
    }
    content.clear();
  }

  private void fill(Mapping mapping, List<TreeNode> content, Event end) {
    Entries entries = new Entries(content.size() / 2);
    for (int i = 0; i < content.size(); i += 2) {
      if (!(content.get(i) instanceof Scalar key)) {
        throw new UnsupportedFeatureException(
            "the tree has " + content.get(i).describe() + " as a key; keys must be scalars");
      } else if (key.isMergeKey()) {
        mapping.unmerged = mapping.unmerged == null ? List.copyOf(content) : mapping.unmerged;
        merge(entries, content.get(i + 1), end);
      }
    }
    for (int i = 0; i < content.size(); i += 2) {
      Scalar key = (Scalar) content.get(i);
      if (!key.isMergeKey()) {
        entries.put(key, content.get(i + 1));
      }
    }
    mapping.entries = entries;
  }

  private void merge(Entries into, TreeNode value, Event end) {
    List<TreeNode> sources = value instanceof Sequence list ? list.items() : List.of(value);
    long limit = document.options().limit(Limit.ALIAS_EXPANSION);
    // Backwards, so that earlier mappings win.
    for (int i = sources.size() - 1; i >= 0; i--) {
      if (!(sources.get(i) instanceof Mapping source) || !source.isFilled()) {
        throw damage(end, "a merge key needs mappings other than those that hold it");
      }
      mergedEntries += 1L + source.entries.size();
      if (mergedEntries > limit) {
        throw new LimitExceededException(
            "merge keys expand to too many entries", Limit.ALIAS_EXPANSION, limit);
      }
      for (int entry = 0; entry < source.entries.size(); entry++) {
        into.put(source.entries.key(entry), source.entries.value(entry));
      }
    }
  }

  private void fillFromPairs(Mapping mapping, List<TreeNode> pairs, Event end) {
    Entries entries = new Entries(pairs.size());
    for (TreeNode item : pairs) {
      if (!(item instanceof Mapping pair) || pair.entries.size() != 1) {
        throw damage(end, "an !!omap holds " + item.describe() + " in place of one key and value");
      }
      TreeNode value = pair.entries.value(0);
      // Not for an alias: it keeps its anchor's place, or the places could form a loop.
      if (value.parent == pair && pair.parent == mapping) {
        value.parent = mapping;
      }
      entries.put(pair.entries.key(0), value);
    }
    mapping.entries = entries;
  }

  private DamagedFileException damage(Event event, String problem) {
    return new DamagedFileException(
        "invalid YAML"
            + TreeParser.line(" at", event.getStartMark(), linesBefore)
            + ": "
            + problem);
  }
}
