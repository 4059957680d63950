package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.internal.fits.Card;
import io.github.asdf4j.astro.internal.fits.Hdu;
import io.github.asdf4j.astro.internal.fits.HduList;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.spi.ByteSource;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The images and headers of a FITS file, or the ASDF file inside it if there is one. */
final class FitsImport implements InputFormat {
  private static final String HEADERS = "headers";

  @Override
  public List<String> extensions() {
    return List.of(".fits", ".fit", ".fts", ".fz");
  }

  @Override
  public Input open(Path path, ReadOptions options) {
    ByteSource source = ByteSource.of(path);
    boolean kept = false;
    try {
      HduList hdus = Hdu.isFits(source) ? new HduList(source, options) : null;
      if (hdus != null && hdus.all().stream().noneMatch(Hdu::holdsAsdf)) {
        Located root = new Located(source.name(), "", tree(source.name(), hdus));
        kept = true;
        return new Input(path, root, null, false, leftOut(hdus.all()), () -> close(hdus, source));
      }
    } catch (AsdfException e) {
      throw e.at(source.name());
    } finally {
      if (!kept) {
        source.close();
      }
    }
    return Input.of(path, Asdf.open(path, options), false);
  }

  private static void close(HduList hdus, ByteSource source) {
    try (source) {
      hdus.close();
    }
  }

  private static Node tree(String file, HduList list) {
    List<Hdu> hdus = list.all();
    long images = hdus.stream().filter(FitsImport::isImage).count();
    if (images == 0) {
      throw new MismatchException("this FITS file has no image, and its tables are not imported");
    }
    Map<String, Integer> uses = new HashMap<>();
    hdus.forEach(hdu -> uses.merge(hdu.name(), 1, Integer::sum));
    Map<String, Object> tree = new LinkedHashMap<>();
    Map<String, Object> headers = new LinkedHashMap<>();
    for (Hdu hdu : hdus) {
      String key = hdu.name() + (uses.getOrDefault(hdu.name(), 0) > 1 ? "_" + hdu.version() : "");
      key = hdu.name().isEmpty() ? "HDU" + hdu.number() : key;
      while (headers.containsKey(key) || isReserved(key)) {
        key += "_" + hdu.number();
      }
      headers.put(key, hdu.cards().stream().map(FitsImport::entry).toList());
      if (isImage(hdu)) {
        String name = images == 1 ? "data" : key;
        tree.put(name, list.array(hdu, file + ": /" + Pointers.escape(name)));
      }
    }
    tree.put(HEADERS, headers);
    return Node.of(tree);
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

  private static List<String> leftOut(List<Hdu> hdus) {
    List<String> remarks = new ArrayList<>();
    for (Hdu hdu : hdus) {
      if (hdu.hasData() && !isImage(hdu)) {
        remarks.add(hdu + " is not an image, so its data was left out");
      }
    }
    return remarks;
  }
}
