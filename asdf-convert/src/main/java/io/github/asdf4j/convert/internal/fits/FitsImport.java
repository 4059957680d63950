package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.astro.internal.fits.Card;
import io.github.asdf4j.astro.internal.fits.FitsContainer;
import io.github.asdf4j.astro.internal.fits.Hdu;
import io.github.asdf4j.astro.internal.fits.HduList;
import io.github.asdf4j.astro.internal.fits.HduTable;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.ImportedColumns;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.format.TableOutput;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The images, tables and headers of a FITS file, or the ASDF file inside it if there is one. */
public final class FitsImport implements InputFormat {
  private static final String HEADERS = "headers";

  @Override
  public List<String> extensions() {
    return List.of(".fits", ".fit", ".fts", ".fz");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    ByteSource source = location.open();
    boolean kept = false;
    try {
      HduList hdus = Hdu.isFits(source) ? new HduList(source, options) : null;
      if (hdus != null && hdus.all().stream().noneMatch(Hdu::holdsAsdf)) {
        List<String> leftOut = new ArrayList<>();
        Located root = new Located(source.name(), "", tree(hdus, options, leftOut));
        kept = true;
        return new Input(location, root, null, false, leftOut, () -> close(hdus, source));
      }
    } catch (AsdfException e) {
      throw Faults.at(e, source.name());
    } finally {
      if (!kept) {
        source.close();
      }
    }
    AsdfFile file = Asdf.open(location, options);
    List<String> leftOut =
        ((OpenFile) file).container().map(FitsContainer::leftOut).orElse(List.of());
    return new Input(
        location, new Located(location.name(), "", file.tree()), file, false, leftOut, file::close);
  }

  /** Names the units of records in a FITS table, which reach an output only as those of columns. */
  public static void omitUnits(Conversion conversion, OutputFormat format) {
    boolean asColumns =
        format instanceof TableOutput
            || format instanceof FitsOutput
            || conversion.request().isGiven();
    if (!asColumns
        && conversion.input().file() instanceof OpenFile file
        && file.container().isPresent()) {
      conversion
          .losses()
          .omit(
              "the FITS units of",
              conversion.selection().dataArrays().stream()
                  .filter(at -> !HduTable.unitsOf(at.node().asArray()).isEmpty())
                  .map(Located::pointer)
                  .toList());
    }
  }

  private static void close(HduList hdus, ByteSource source) {
    try (source) {
      hdus.close();
    }
  }

  private static Node tree(HduList list, ReadOptions options, List<String> leftOut) {
    List<Hdu> hdus = list.all();
    long images = hdus.stream().filter(FitsImport::isImage).count();
    boolean loneTable = images == 0 && hdus.stream().filter(Hdu::isTable).count() == 1;
    Map<String, Integer> uses = new HashMap<>();
    hdus.forEach(hdu -> uses.merge(hdu.name(), 1, Integer::sum));
    Map<String, Object> tree = new LinkedHashMap<>();
    Map<String, Object> headers = new LinkedHashMap<>();
    for (Hdu hdu : hdus) {
      String key = hdu.name() + (uses.getOrDefault(hdu.name(), 0) > 1 ? "_" + hdu.version() : "");
      key = hdu.name().isEmpty() ? "HDU" + hdu.number() : key;
      while (headers.containsKey(key) || isReserved(key) || (key.equals("data") && hdu.isTable())) {
        key += "_" + hdu.number();
      }
      headers.put(key, hdu.cards().stream().map(FitsImport::entry).toList());
      if (isImage(hdu)) {
        String name = images == 1 ? "data" : key;
        tree.put(name, list.array(hdu, "/" + Pointers.escape(name)));
      } else if (hdu.hasData() || hdu.isTable()) {
        String name = loneTable ? "data" : key;
        try {
          tree.put(name, table(list, hdu, name, options, loneTable ? null : leftOut));
        } catch (UnsupportedFeatureException | DamagedFileException e) {
          leftOut.add(e.getMessage() + "; its data was left out");
        }
      }
    }
    if (tree.isEmpty()) {
      throw new MismatchException(
          "this FITS file has no image or table to import"
              + (leftOut.isEmpty() ? "" : ": " + leftOut.get(0)));
    }
    if (images == 0 && tree.size() > 1) {
      tree.put("data", tree.values().iterator().next());
    }
    list.specialRecords().ifPresent(leftOut::add);
    tree.put(HEADERS, headers);
    return Node.of(tree);
  }

  /**
   * A binary table, whose columns of variable length are refused when they are used.
   *
   * @param leftOut if given, names those columns instead, so that a file with more can be converted
   *     whole
   */
  private static Node table(
      HduList list, Hdu hdu, String name, ReadOptions options, @Nullable List<String> leftOut) {
    HduTable stored = new HduTable(list, hdu, "/" + Pointers.escape(name));
    Table table =
        new FitsColumns(new TableCards(hdu.cards(), options), list.all().get(0).cards())
            .of(Table.of(stored.node(false)));
    List<String> names = new ArrayList<>(table.columns().stream().map(Column::name).toList());
    if (leftOut != null) {
      names.removeAll(stored.variableColumns());
      stored
          .variableColumns()
          .forEach(one -> leftOut.add(hdu + ": " + HduTable.refusal(one) + "; it was left out"));
    }
    Node node = AsdfTable.tree(table.select(names), AsdfTable.STANDARD).at("/data");
    for (String one : leftOut == null ? stored.variableColumns() : List.<String>of()) {
      node =
          node.with(
              "/columns/" + names.indexOf(one) + "/data",
              ImportedColumns.refused(list.name, options, table.rows(), HduTable.refusal(one)));
    }
    return node;
  }

  private static boolean isReserved(String key) {
    return List.of(HEADERS, "history", "asdf_library", "$ref").contains(key);
  }

  private static boolean isImage(Hdu hdu) {
    return hdu.isCompressedImage() || (hdu.isImage() && hdu.hasData());
  }

  /** A card as astropy's {@code fits} tag has it. */
  private static List<?> entry(Card card) {
    Object value = card.value();
    // As an integer, the BZERO of uint64 would become one more array in the tree.
    if (BigInteger.ONE.shiftLeft(63).equals(value)) {
      value = 0x1p63;
    }
    if (!card.comment().isEmpty()) {
      return Arrays.asList(card.key(), value, card.comment());
    }
    return value == null ? List.of(card.key()) : List.of(card.key(), value);
  }
}
