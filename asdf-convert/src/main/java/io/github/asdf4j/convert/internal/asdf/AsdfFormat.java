package io.github.asdf4j.convert.internal.asdf;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.convert.internal.edit.TreeEditor;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.HoldsImage;
import io.github.asdf4j.convert.internal.format.HoldsTable;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.CutoutTree;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.convert.internal.values.Checksums;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Edits;
import io.github.asdf4j.internal.tree.InlineBudget;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.Location;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** ASDF itself. The whole of an ASDF input is rewritten; anything else makes a new file. */
public final class AsdfFormat implements InputFormat, HoldsTable, HoldsImage {
  @Override
  public List<String> extensions() {
    return List.of(".asdf");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    return Input.of(location, Asdf.open(location, options), false);
  }

  @Override
  public Set<String> options() {
    return Set.of(
        "--layout", "--codec", "--dialect", "--tile", "--storage", "--standard", "--no-checksums");
  }

  @Override
  public List<String> write(Conversion conversion) {
    Located tree = viewed(conversion.selection(), conversion);
    save(ReservedKeys.avoided(tree, conversion), storage(conversion), conversion);
    conversion.losses().remark(OtherReaders.of(conversion.target(), conversion.options()));
    return conversion.pointers();
  }

  static @Nullable ArrayStorage storage(Conversion conversion) {
    ArrayStorage storage = conversion.encoding().storage();
    return storage == null && conversion.input().isText() ? ArrayStorage.INTERNAL : storage;
  }

  @Override
  public TableFormat table() {
    return new AsdfTable();
  }

  @Override
  public List<String> writeImage(
      Cutout cutout, Path target, ExportSettings settings, Picture picture) {
    WriteOptions options =
        WriteOptions.defaults()
            .withVerify(((StridedArray) cutout.science().array()).origin().options().verify())
            .withThreads(settings.threads())
            .withReplace(settings.replace())
            .withProgress(settings.progress());
    Asdf.write(
        CutoutTree.of(cutout, settings.losses()),
        target,
        settings.codec() == null ? options : options.withCodec(settings.codec()));
    return CutoutTree.sources(cutout.product());
  }

  /** A tree with each array as the view shows it. Arrays that were aliases stay so. */
  static Located viewed(Located root, Conversion conversion) {
    if (conversion.encoding().verifyCopies()) {
      Checksums.verify(root);
    }
    ArrayView view = conversion.view();
    if (view.isPlain()) {
      return root;
    }
    Edits edits = new Edits(root.node());
    IdentityHashMap<Node, Node> views = new IdentityHashMap<>();
    for (Located at : root.dataArrays()) {
      if (!view.spares(at) && (view.slice() != null || at.node().asArray().hasMask())) {
        edits.set(at.pointer(), views.computeIfAbsent(at.node(), node -> nodeOf(view, at)));
      }
    }
    return new Located(root.file(), "", edits.result());
  }

  private static Node nodeOf(ArrayView view, Located array) {
    Node node = Node.of(view.of(array));
    if (array.node() instanceof MappingNode && !TreeEditor.isChunked(array.node())) {
      for (Map.Entry<String, Node> entry : Located.children(array.node())) {
        if (!TreeEditor.LAYOUT_KEYS.contains(entry.getKey()) && !entry.getKey().equals("mask")) {
          node = node.with("/" + Pointers.escape(entry.getKey()), entry.getValue());
        }
      }
    }
    return node;
  }

  static void save(Located tree, @Nullable ArrayStorage storage, Conversion conversion) {
    WriteOptions options =
        conversion
            .encoding()
            .options()
            .withThreads(conversion.options().threads())
            .withReplace(conversion.replace())
            .withProgress(conversion.progress());
    if (storage == ArrayStorage.INLINE) {
      checkInlineSizes(tree, conversion.options().limit(Limit.INLINE_BYTES));
    }
    options = storage == null ? options : options.withStorage(storage);
    String standard = standard(conversion);
    Asdf.write(
        tree.node(),
        conversion.target(),
        standard == null ? options : options.withStandard(standard));
  }

  /** Arrays that could not be read back are refused before minutes are spent on their text. */
  private static void checkInlineSizes(Located tree, long limit) {
    InlineBudget budget = new InlineBudget();
    for (Located at : tree.arraysAndMasks()) {
      NdArray array = at.node().asArray();
      double bytes = (double) array.size() * array.datatype().size();
      if (!budget.admit(TreeNode.of(at.node()), bytes, limit)) {
        throw Faults.at(
            new LimitExceededException(
                "the arrays up to this one are too large to be inline", Limit.INLINE_BYTES, limit),
            at.place());
      }
    }
  }

  static @Nullable String standard(Conversion conversion) {
    String wanted = conversion.encoding().standard();
    AsdfFile source = conversion.input().file();
    if (source == null) {
      return wanted;
    }
    String own = source.standardVersion();
    if (wanted == null) {
      return own.matches("1\\.[0-6]\\.0") ? own : null;
    } else if (conversion.isWhole() && !conversion.request().isGiven() && !wanted.equals(own)) {
      throw new IllegalArgumentException(
          "a rewritten file keeps its standard, here "
              + own
              + "; --standard is for new files, such as those that --select makes");
    }
    return wanted;
  }
}
