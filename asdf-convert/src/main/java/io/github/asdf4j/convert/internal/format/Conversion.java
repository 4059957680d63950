package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.image.MovedCoordinates;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.tree.Selection;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.internal.text.Faults;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What to convert, and where to.
 *
 * @param input the open input, or the first of those that are joined
 * @param selected the parts of it that were selected, or its root
 * @param request what to take of a table
 * @param view what to take of each array
 * @param encoding how an ASDF output is stored
 * @param picture how a picture is drawn
 * @param options how the input was opened
 * @param target the file to write
 * @param stream where a table may go as it is made, in place of the target
 * @param replace whether the target may exist
 * @param guard whether CSV text that a spreadsheet would run is marked as text
 * @param progress takes the share of the work that is done
 * @param losses takes what the output cannot keep
 */
public record Conversion(
    Input input,
    List<Located> selected,
    TableRequest request,
    ArrayView view,
    AsdfChoices encoding,
    Picture picture,
    ReadOptions options,
    Path target,
    @Nullable OutputStream stream,
    boolean replace,
    boolean guard,
    DoubleConsumer progress,
    Losses losses) {
  private static final int MAX_LISTED = 100;

  public Conversion {
    view = view.sparingCoordinates(selected);
  }

  /** The pointers of the selected nodes. */
  public List<String> pointers() {
    return selected.stream().map(Located::pointer).toList();
  }

  /** Whether the whole input is selected. */
  public boolean isWhole() {
    return selected.stream().anyMatch(at -> at.pointer().isEmpty());
  }

  /**
   * A tree in which the selected nodes have the pointers that they had, with its world coordinates
   * moved to fit the view.
   */
  public Located selection() {
    Located tree = isWhole() ? input.root() : Selection.of(input.root(), selected);
    String slice = view.slice();
    return slice == null
        ? tree
        : new Located(tree.file(), "", MovedCoordinates.of(tree, array -> slice, losses));
  }

  public TableChoice tables() {
    return new TableChoice(input.root(), selected);
  }

  private Table slicedTable() {
    Table table = tables().table();
    return view.slice() == null ? table : table.slice(view.slice());
  }

  /** The table that is meant, cut as asked, if that needs no scan. */
  Table table() {
    Table table = slicedTable();
    try {
      table = request.columns().isEmpty() ? table : table.select(request.columns());
    } catch (MismatchException e) {
      throw Faults.at(e, input.root().file());
    }
    return view.of(table, input.root().file());
  }

  /** The rows and columns that are meant. Their masks are as they are stored. */
  public Scan scan() {
    if (!request.joined().isEmpty()) {
      return request.narrowed(request.ofJoined(view.slice()));
    }
    Located root = input.root();
    Scan whole = Scan.of(root.file(), slicedTable(), root.node());
    try {
      return request.narrowed(whole);
    } catch (MismatchException e) {
      throw Objects.toString(e.getMessage()).startsWith(root.file())
          ? e
          : Faults.at(e, root.file());
    }
  }

  /** The choices for an output that takes one codec for all that it holds. */
  public ExportSettings settings() {
    return new ExportSettings(
            options.threads(), encoding.codecs().get(""), replace, guard, progress, losses)
        .withAsdf(request.layout(), null, List.of());
  }

  /** Whether all of a FITS file of one image is selected. Its tables only go with the image. */
  public boolean isOfLoneImage() {
    Node tree = input.root().node();
    return input.file() == null
        && isWhole()
        && tree.find("/headers").isPresent()
        && tree.find("/data")
            .filter(data -> data.isArray() && data.asArray().datatype().fields().isEmpty())
            .isPresent();
  }

  /** The selected array, or the only one below the selection. Masks and a WCS do not count. */
  public Located oneArray() {
    if (isOfLoneImage()) {
      return input.root().at("/data");
    }
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Located> all =
        selected.stream()
            .flatMap(at -> at.arrays().stream())
            .filter(a -> seen.add(a.node()))
            .toList();
    List<Located> data = all.stream().filter(input.root().wcsParameters().negate()).toList();
    List<Located> arrays = data.isEmpty() ? all : data;
    Located source = selected.size() == 1 ? selected.get(0) : input.root();
    if (arrays.isEmpty()) {
      throw source.mismatch("there is no array to convert");
    } else if (arrays.size() == 1) {
      return arrays.get(0);
    }
    throw ambiguous(source, "arrays", arrays.stream().map(Located::pointer).toList());
  }

  public static AsdfException ambiguous(Located at, String things, Collection<String> pointers) {
    String cause =
        "there are "
            + pointers.size()
            + " "
            + things
            + ": "
            + pointers.stream().limit(MAX_LISTED).collect(Collectors.joining(", "))
            + (pointers.size() > MAX_LISTED ? ", ..." : "");
    return Faults.with(at.mismatch(cause), Remedy.CHOOSE_POINTER);
  }
}
