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
  private final Yaml11Text source;
  private final @Nullable CommentPlacer comments;
  private final int linesBefore;
  private final Map<String, TreeNode> anchors = new HashMap<>();
  private final Map<String, String> sharedTexts = new HashMap<>();
  private final Deque<Open> open = new ArrayDeque<>();

  /** The children of every open collection, those of the innermost last. */
  private final List<TreeNode> children = new ArrayList<>();

  private long mergedEntries;

  /** An unfinished collection. An ordered map is written as a list of one-entry maps. */
  private record Open(TreeNode node, int firstChild, boolean listOfPairs) {}

  Composer(
      Document document, Yaml11Text source, int linesBefore, @Nullable CommentPlacer comments) {
    this.document = document;
    this.source = source;
    this.comments = comments;
    this.linesBefore = linesBefore;
  }

  TreeNode compose(Parser parser) {
    while (parser.hasNext()) {
      Event event = parser.next();
      if (comments != null) {
        comments.before(event);
      }
      switch (event.getEventId()) {
        case Scalar -> add(scalar((ScalarEvent) event), (NodeEvent) event);
        case Alias -> append(anchored((AliasEvent) event), event);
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
    TreeNode root =
        children.isEmpty() ? new Scalar(document, null, "", Style.PLAIN) : children.get(0);
    if (comments != null) {
      comments.finish(root);
    }
    return root;
  }

  private Scalar scalar(ScalarEvent event) {
    Style style = style(event);
    String text = source.restore(event.getValue(), style, !event.isLiteral());
    return new Scalar(document, tag(event.getTag()), isAtKey() ? shared(text) : text, style);
  }

  private boolean isAtKey() {
    Open holder = open.peekLast();
    return holder != null
        && holder.node instanceof Mapping
        && (children.size() - holder.firstChild) % 2 == 0;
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
    String name = source.restore(event.getAlias().getValue(), Style.PLAIN, false);
    TreeNode node = anchors.get(name);
    if (node == null) {
      throw damage(event, "the alias *" + name + " has no anchor before it");
    } else if (comments != null && node instanceof Scalar && isAtKey()) {
      // A key carries the comments of its own entry.
      node = node.copy(node.tag);
      node.comments = null;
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
    append(node, event);
  }

  private void append(TreeNode node, Event event) {
    if (comments != null) {
      comments.node(node, open.isEmpty() ? 0 : children.size() - open.getLast().firstChild, event);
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
    if (comments != null) {
      comments.end(end);
    }
  }

  private void fill(Mapping mapping, List<TreeNode> content, Event end) {
    Entries entries = new Entries(content.size() / 2);
    for (int i = 0; i < content.size(); i += 2) {
      if (!(content.get(i) instanceof Scalar key)) {
        throw new UnsupportedFeatureException(
            "the tree has " + content.get(i).describe() + " as a key; keys must be scalars");
      } else if (key.isMergeKey()) {
        merge(entries, content.get(i + 1), end);
      }
    }
    int merged = entries.size();
    for (int i = 0; i < content.size(); i += 2) {
      Scalar key = (Scalar) content.get(i);
      if (!key.isMergeKey()) {
        entries.put(key, content.get(i + 1));
      }
    }
    mapping.entries = entries;
    if (entries.size() - merged != content.size() / 2) {
      keepRepeats(mapping, content);
    }
  }

  private static void keepRepeats(Mapping mapping, List<TreeNode> content) {
    mapping.unmerged = List.copyOf(content);
    Map<Object, Integer> latest = new HashMap<>();
    for (int i = 0; i < content.size(); i += 2) {
      Scalar key = (Scalar) content.get(i);
      Integer earlier = key.isMergeKey() ? null : latest.put(key.identity(), i);
      if (earlier != null) {
        mapping.entries.putHidden((Scalar) content.get(earlier), content.get(earlier + 1));
      }
    }
  }

  private void merge(Entries into, TreeNode value, Event end) {
    List<TreeNode> sources = value instanceof Sequence list ? list.items() : List.of(value);
    long limit = document.options().limit(Limit.ALIAS_EXPANSION);
    // Backwards, so that earlier mappings win.
    for (int i = sources.size() - 1; i >= 0; i--) {
      if (!(sources.get(i) instanceof Mapping merged) || !merged.isFilled()) {
        throw damage(end, "a merge key needs mappings other than those that hold it");
      }
      mergedEntries += 1L + merged.entries.size();
      if (mergedEntries > limit) {
        throw new LimitExceededException(
            "merge keys expand to too many entries", Limit.ALIAS_EXPANSION, limit);
      }
      for (int entry = 0; entry < merged.entries.size(); entry++) {
        into.put(merged.entries.key(entry), merged.entries.value(entry));
      }
    }
  }

  private void fillFromPairs(Mapping mapping, List<TreeNode> pairs, Event end) {
    List<TreeNode> content = new ArrayList<>();
    for (TreeNode item : pairs) {
      if (!(item instanceof Mapping pair) || pair.entries.size() != 1) {
        throw damage(end, "an !!omap holds " + item.describe() + " in place of one key and value");
      }
      TreeNode value = pair.entries.value(0);
      // Not for an alias: it keeps its anchor's place, or the places could form a loop.
      if (value.parent == pair && pair.parent == mapping) {
        value.parent = mapping;
      }
      content.add(pair.entries.key(0));
      content.add(value);
    }
    fill(mapping, content, end);
  }

  private DamagedFileException damage(Event event, String problem) {
    return new DamagedFileException(
        "invalid YAML"
            + TreeParser.line(" at", event.getStartMark(), linesBefore)
            + ": "
            + problem);
  }
}
