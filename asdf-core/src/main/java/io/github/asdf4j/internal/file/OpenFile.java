package io.github.asdf4j.internal.file;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.check.ListedCrc;
import io.github.asdf4j.internal.io.FileVersion;
import io.github.asdf4j.internal.layout.BlockChain;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.layout.Preamble;
import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.internal.plugin.Container;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Document;
import io.github.asdf4j.internal.tree.InlineBudget;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.internal.tree.TreeParser;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An open file: its source, its tree, and the blocks and other files that the tree refers to. */
public final class OpenFile implements AsdfFile, Document {
  private final ByteSource source;
  private final @Nullable Location location;
  private final ReadOptions options;
  private final Neighbours neighbours;
  private final @Nullable String standard;
  private final List<String> comments;
  private final boolean hasTree;
  private final long treeEnd;
  private final TreeNode root;
  private final Map<TreeNode, NdArray> bound = new ConcurrentHashMap<>();
  private final InlineBudget inlineBudget = new InlineBudget();
  private final ListedCrc listedCrc;
  private @Nullable BlockChain chain;
  private volatile @Nullable Stored stored;
  private boolean closed;

  /** What lay at the file's path when it was opened, or last saved there. */
  public record Stored(FileVersion version, TreeNode tree) {}

  private OpenFile(
      ByteSource source, @Nullable Location location, ReadOptions options, Neighbours neighbours) {
    this.source = source;
    this.location = location;
    this.options = options;
    this.neighbours = neighbours;
    this.listedCrc = new ListedCrc(source, options.threads());
    Preamble preamble = Preamble.read(source, options);
    this.standard = preamble.standard();
    this.treeEnd = preamble.end();
    this.comments = preamble.comments();
    String yaml = preamble.yaml();
    this.hasTree = yaml != null;
    TreeNode parsed = yaml == null ? null : TreeParser.parse(this, yaml, preamble.linesBefore());
    boolean blank = parsed == null || (parsed instanceof Scalar scalar && scalar.text().isEmpty());
    TreeNode stored = parsed == null || blank ? TreeParser.empty(this) : parsed;
    if (!(stored instanceof Mapping)) {
      throw new DamagedFileException(
          "the root of the tree is " + stored.describe() + ", not a mapping");
    }
    this.root =
        Embedded.around(source)
            .map(around -> TreeNode.of(around.tree(stored.node())))
            .orElse(stored);
  }

  public static OpenFile open(Path path, ReadOptions options) {
    return open(Location.of(path), options);
  }

  public static OpenFile open(Location location, ReadOptions options) {
    FileVersion version = location.path().map(FileVersion::of).orElse(null);
    OpenFile file = open(location.open(), location, options, new Neighbours(location, options));
    file.stored = version == null ? null : new Stored(version, file.root);
    return file;
  }

  public static OpenFile open(ByteSource source, ReadOptions options) {
    return open(source, null, options, new Neighbours(null, options));
  }

  /** Opens other bytes as if they were the file at a path. */
  public static OpenFile open(ByteSource source, Path path, ReadOptions options) {
    return open(source, Location.of(path), options);
  }

  public static OpenFile open(ByteSource source, Location location, ReadOptions options) {
    return open(source, location, options, new Neighbours(location, options));
  }

  static OpenFile open(
      ByteSource source, @Nullable Location location, ReadOptions options, Neighbours neighbours) {
    boolean opened = false;
    try {
      OpenFile file = new OpenFile(Embedded.within(source, options), location, options, neighbours);
      opened = true;
      return file;
    } catch (AsdfException e) {
      throw Faults.at(e, source.name(), "");
    } catch (OutOfMemoryError e) {
      throw new LimitExceededException(
          source.name() + ": the tree does not fit in memory; raise Java's -Xmx");
    } finally {
      if (!opened) {
        source.close();
      }
    }
  }

  @Override
  public Node tree() {
    return root.node();
  }

  @Override
  public Map<String, NdArray> arrays() {
    Map<String, NdArray> arrays = new LinkedHashMap<>();
    root.walk(
        (pointer, node) -> {
          if (!node.isArray()) {
            return true;
          }
          arrays.putIfAbsent(pointer, node.asArray());
          TreeNode mask = TreeNode.of(node).child("mask");
          if (mask != null && mask.isArray()) {
            arrays.putIfAbsent(pointer + "/mask", mask.asArray());
          }
          return false;
        });
    return Collections.unmodifiableMap(arrays);
  }

  @Override
  public String standardVersion() {
    return standard == null ? "1.0.0" : standard;
  }

  @Override
  public List<Node> history() {
    return root.find("/history/entries")
        .or(() -> root.find("/history"))
        .filter(SequenceNode.class::isInstance)
        .map(Node::asList)
        .orElse(List.of());
  }

  @Override
  public List<Block> blocks() {
    return Collections.unmodifiableList(allBlocks());
  }

  public List<String> comments() {
    return comments;
  }

  public boolean hasTree() {
    return hasTree;
  }

  public @Nullable Path path() {
    return location == null ? null : location.path().orElse(null);
  }

  public ListedCrc listedCrc() {
    return listedCrc;
  }

  public @Nullable Stored stored() {
    return stored;
  }

  public void setStored(Stored stored) {
    this.stored = stored;
  }

  /** The bytes between the tree and the first block, or the end. */
  public ByteSource padding() {
    long end =
        allBlocks().isEmpty() ? source.size() - chain().tail().size() : allBlocks().get(0).offset();
    return source.range(treeEnd, end - treeEnd);
  }

  public List<FileBlock> allBlocks() {
    try {
      return chain().all();
    } catch (AsdfException e) {
      throw Faults.at(e, name(), "");
    }
  }

  public synchronized BlockChain chain() {
    if (closed) {
      throw new IllegalStateException(name() + " is closed");
    } else if (chain == null) {
      chain = new BlockChain(source, treeEnd, root, options, listedCrc);
    }
    return chain;
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public ReadOptions options() {
    return options;
  }

  @Override
  public InlineBudget inlineBudget() {
    return inlineBudget;
  }

  @Override
  public TreeNode root() {
    return root;
  }

  @Override
  public TreeNode rootOf(String uri) {
    return neighbour(uri).root;
  }

  Location locate(String relative) {
    return neighbours.locate(location, relative, relative);
  }

  /** The file that a URI names, if it exists and may be read. */
  public Optional<Path> pathOf(String uri) {
    try {
      return neighbours.locate(location, Neighbours.pathOf(uri), uri).path();
    } catch (AsdfException e) {
      return Optional.empty();
    }
  }

  /** The container around this file, such as FITS, if it has one. */
  public Optional<Container.Contents> container() {
    return Embedded.around(source);
  }

  OpenFile neighbour(String uri) {
    return neighbours.open(location, uri);
  }

  @Override
  public boolean isArrayTag(String tag) {
    return Tags.isNdarray(tag) || ArrayTags.find(tag) != null;
  }

  @Override
  public NdArray bind(TreeNode node) {
    NdArray array = bound.get(node);
    if (array == null) {
      ArrayTag plugIn = ArrayTags.find(node.tag().orElseThrow());
      array = plugIn == null ? NdarrayNode.bind(node) : TaggedStorage.bind(node, plugIn, this);
      bound.put(node, array);
    }
    return array;
  }

  @Override
  public void close() {
    try {
      closeOwn();
    } finally {
      neighbours.close();
    }
  }

  synchronized void closeOwn() {
    closed = true;
    try {
      for (NdArray array : bound.values()) {
        if (((StridedArray) array).origin().storage() instanceof TaggedStorage storage) {
          storage.close();
        }
      }
      if (chain != null) {
        chain.close();
      }
    } finally {
      source.close();
    }
  }
}
