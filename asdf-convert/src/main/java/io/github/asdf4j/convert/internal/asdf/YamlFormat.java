package io.github.asdf4j.convert.internal.asdf;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.tree.ChunkedArray;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.tree.Selection;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.NodeBuilder;
import io.github.asdf4j.internal.tree.Utf8;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ASDF without blocks, which any YAML parser reads. An input need not have the ASDF header. */
public final class YamlFormat implements InputFormat, OutputFormat {
  @Override
  public List<String> extensions() {
    return List.of(".yaml", ".yml");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    try (ByteSource source = location.open()) {
      String start =
          StandardCharsets.UTF_8
              .decode(source.read(0, (int) Math.min(16, source.size())))
              .toString();
      if (Utf8.withoutByteOrderMark(start).startsWith("#ASDF ")) {
        return Input.of(location, Asdf.open(location, options), true);
      }
      Located root = new Located(location.name(), "", parse(source, options));
      if (!(root.node() instanceof MappingNode) || root.node().isArray()) {
        throw root.mismatch("the root of the YAML must be a mapping");
      }
      return new Input(location, root, null, true, () -> {});
    }
  }

  private static Node parse(ByteSource source, ReadOptions options) {
    long limit = Math.min(options.limit(Limit.TREE_BYTES), Integer.MAX_VALUE);
    try {
      if (source.size() > limit) {
        throw new LimitExceededException("the tree is too large", Limit.TREE_BYTES, limit);
      }
      String text = Utf8.decode(source.read(0, (int) source.size()), "the file", 0);
      return NodeBuilder.fromYaml(withStandardStart(Utf8.withoutByteOrderMark(text)), options)
          .node();
    } catch (AsdfException e) {
      throw Faults.at(e, source.name(), "");
    }
  }

  /** Unless the text has directives of its own, {@code !} is to stand for the standard's tags. */
  private static String withStandardStart(String text) {
    Matcher first = Pattern.compile("(?m)^[ \\t]*[^#\\s].*").matcher(text);
    if (!first.find()) {
      return text + "\n{}";
    }
    String comments = text.substring(0, first.start());
    String rest = text.substring(first.end());
    if (first.group().startsWith("%")) {
      // The parser looks for directives at the very start. Later lines keep their numbers.
      return first.group() + ("\n" + comments).replaceFirst("\n\\z", "") + rest;
    }
    return comments + first.group().replaceFirst("^---(?=\\s|$)", "   ") + rest;
  }

  @Override
  public Set<String> options() {
    return Set.of("--standard");
  }

  @Override
  public List<String> write(Conversion conversion) {
    Located tree = AsdfFormat.viewed(withoutSpareBlocks(conversion), conversion);
    for (Located at : tree.arraysAndMasks()) {
      NdArray array = at.node().asArray();
      if (array.shape().length == 0
          && array.datatype().kind() != Datatype.Kind.RECORD
          && at.node().find("/data").isEmpty()) {
        throw at.mismatch(
            "an array without axes cannot be inline, so YAML cannot hold it; leave it out with"
                + " --select, or write .asdf with --storage inline");
      }
    }
    AsdfFormat.save(tree, ArrayStorage.INLINE, conversion);
    return conversion.pointers();
  }

  /** A rewrite would copy the blocks that no array uses, and the output would not be YAML. */
  private static Located withoutSpareBlocks(Conversion conversion) {
    Located root = conversion.selection();
    AsdfFile file = conversion.input().file();
    if (file == null || !conversion.isWhole()) {
      return root;
    }
    Set<Block> spare = new LinkedHashSet<>(file.blocks());
    for (Located at : root.arraysAndMasks()) {
      at.node().asArray().block().ifPresent(spare::remove);
      ChunkedArray.of(at.node().asArray())
          .ifPresent(array -> array.blocks().forEach(spare::remove));
    }
    for (Block block : spare) {
      if (block.storedSize() > 0) {
        throw root.mismatch(
            "no array uses block "
                + block.index()
                + ", so YAML cannot hold it; choose what to keep with --select, or write .asdf"
                + " with --storage inline");
      }
    }
    return spare.isEmpty()
        ? root
        : Selection.of(root, Located.children(root.node()).stream().map(root::child).toList());
  }
}
