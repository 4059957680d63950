package io.github.asdf4j.astro.internal.fits;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One header of a FITS file, and the data after it. */
public final class Hdu {
  private static final int BLOCK = 2880;
  private static final int MAX_AXES = 64;

  /** Some 200,000 cards. A header without END would otherwise take in the data. */
  private static final int MAX_HEADER_BYTES = 16 << 20;

  private final int number;
  private final List<String> lines = new ArrayList<>();
  private final Map<String, Integer> lineByKey = new HashMap<>();
  private final ByteSource data;
  private final ByteSource padding;
  private final long dataStart;

  /** The END card and the rest of its block. */
  private String ending = "";

  private Hdu(ByteSource file, int number, long start, long allowedBytes, long limit) {
    this.number = number;
    long at = start;
    for (; ending.isEmpty(); at += BLOCK) {
      if (file.size() - at < BLOCK) {
        throw new DamagedFileException("the file ends inside the header");
      } else if (at - start > allowedBytes) {
        throw new LimitExceededException("the headers are too large", Limit.TREE_BYTES, limit);
      } else if (at - start > MAX_HEADER_BYTES) {
        throw new LimitExceededException("the header has no END within the limit of 16 MiB");
      }
      addCards(text(file, at, BLOCK));
    }
    dataStart = at;
    data = file.range(at, dataSize());
    long end = at + data.size();
    padding = file.range(end, Math.min(Math.floorMod(-end, BLOCK), file.size() - end));
  }

  /** Whether a file starts as FITS does. */
  public static boolean isFits(ByteSource file) {
    return text(file, 0, Card.BYTES).startsWith("SIMPLE  =");
  }

  /** Reads every header of a FITS file, and checks that the file holds the data of each. */
  public static List<Hdu> allOf(ByteSource file, ReadOptions options) {
    List<Hdu> all = new ArrayList<>();
    long limit = options.limit(Limit.TREE_BYTES);
    long headerBytes = 0;
    for (long at = 0; at < file.size(); ) {
      String first = text(file, at, Card.BYTES);
      if (first.chars().allMatch(c -> c <= ' ')) {
        break;
      }
      try {
        if (at > 0 && !first.startsWith("XTENSION")) {
          if (areSpecialRecords(file, at)) {
            break;
          }
          throw new DamagedFileException("no header starts at byte " + at);
        }
        Hdu hdu = new Hdu(file, all.size(), at, limit - headerBytes, limit);
        all.add(hdu);
        headerBytes += hdu.dataStart - at;
        at = hdu.end();
      } catch (AsdfException e) {
        throw Faults.at(e, "FITS HDU " + all.size());
      }
    }
    return all;
  }

  /** Whole blocks may follow the last HDU (FITS 4.0, 3.5). A header among them shows damage. */
  private static boolean areSpecialRecords(ByteSource file, long start) {
    for (long at = start; at < file.size(); at += BLOCK) {
      String cards = text(file, at, 2 * Card.BYTES);
      if (cards.startsWith("XTENSION") || cards.startsWith("BITPIX", Card.BYTES)) {
        return false;
      }
    }
    return (file.size() - start) % BLOCK == 0;
  }

  /** Where the next HDU would start. */
  public long end() {
    return dataStart + (data.size() + BLOCK - 1) / BLOCK * BLOCK;
  }

  /** Whether something other than blank filling follows this HDU. */
  boolean isFollowed(ByteSource file) {
    return end() < file.size() && text(file, end(), Card.BYTES).chars().anyMatch(c -> c > ' ');
  }

  private static String text(ByteSource file, long at, int most) {
    int length = (int) Math.min(most, file.size() - at);
    return StandardCharsets.ISO_8859_1.decode(file.read(at, length)).toString();
  }

  private void addCards(String block) {
    for (int at = 0; at < BLOCK; at += Card.BYTES) {
      String line = block.substring(at, at + Card.BYTES);
      String key = line.substring(0, 8).strip();
      if (key.equals("END")) {
        ending = block.substring(at);
        return;
      }
      lineByKey.putIfAbsent(key, lines.size());
      lines.add(line);
    }
  }

  private long dataSize() {
    long[] shape = shape();
    try {
      long count = shape.length == 0 ? 0 : 1;
      for (int axis = 0; axis < shape.length - (hasGroups() ? 1 : 0); axis++) {
        count = Math.multiplyExact(count, shape[axis]);
      }
      count = Math.multiplyExact(Math.addExact(count, count("PCOUNT", 0)), count("GCOUNT", 1));
      return Math.multiplyExact(count, Math.abs(bitsPerValue()) / 8);
    } catch (ArithmeticException e) {
      throw new DamagedFileException("the size of the data passes 64 bits", e);
    }
  }

  /** The cards in order, with long strings joined. */
  public List<Card> cards() {
    List<Card> cards = new ArrayList<>();
    forEachCard((card, text) -> cards.add(card));
    return cards;
  }

  /** The same, each with its text in the file. */
  public void forEachCard(BiConsumer<Card, String> action) {
    for (ListIterator<String> rest = lines.listIterator(); rest.hasNext(); ) {
      int first = rest.nextIndex();
      Card card = nextCard(rest);
      action.accept(card, String.join("", lines.subList(first, rest.nextIndex())));
    }
  }

  public boolean hasChecksum() {
    return !string("CHECKSUM", "").isBlank();
  }

  /** The sum of the data as the header tells it, from which a new {@code CHECKSUM} is made. */
  public long dataSum() {
    return new Checksums(this).claimed();
  }

  public long dataStart() {
    return dataStart;
  }

  private Card nextCard(ListIterator<String> rest) {
    Card card = Card.parse(rest.next());
    if (!(card.value() instanceof String start)) {
      return card;
    }
    StringBuilder whole = new StringBuilder(start);
    StringBuilder comment = new StringBuilder(card.comment());
    for (String part = start;
        part.endsWith("&")
            && rest.hasNext()
            && lines.get(rest.nextIndex()).startsWith("CONTINUE"); ) {
      Card next = Card.parse(rest.next());
      part = String.valueOf(next.value());
      whole.deleteCharAt(whole.length() - 1).append(part);
      comment.append(next.comment().isEmpty() ? "" : " ").append(next.comment());
    }
    return new Card(card.key(), whole.toString(), comment.toString().strip());
  }

  /** The place in the file; 0 is the primary HDU. */
  public int number() {
    return number;
  }

  /** The extension's name; empty if it has none. */
  public String name() {
    return string("EXTNAME", number == 0 ? "PRIMARY" : "");
  }

  public long version() {
    return value("EXTVER") instanceof Long version ? version : 1;
  }

  public boolean hasData() {
    return data.size() > 0;
  }

  public boolean isImage() {
    return number == 0 ? !hasGroups() : type().equals("IMAGE");
  }

  public boolean isCompressedImage() {
    return type().equals("BINTABLE") && isTrue("ZIMAGE");
  }

  public boolean isTable() {
    return type().equals("BINTABLE") && !isCompressedImage() && !holdsAsdf();
  }

  public boolean holdsAsdf() {
    return type().equals("ASDF") || (number > 0 && name().equalsIgnoreCase("ASDF"));
  }

  /** The texts that name this HDU as the {@code source} of an ndarray, in upper case. */
  List<String> sources() {
    return List.of("FITS:" + name().toUpperCase(Locale.ROOT) + "," + version(), "FITS:" + number);
  }

  /** The cards before END, as the file has them. */
  public List<String> lines() {
    return lines;
  }

  /** The header as the file has it, in whole blocks. */
  public ByteBuffer header() {
    return ByteBuffer.wrap((String.join("", lines) + ending).getBytes(StandardCharsets.ISO_8859_1));
  }

  ByteSource padding() {
    return padding;
  }

  private boolean hasGroups() {
    return number == 0 && isTrue("GROUPS") && count("NAXIS1", 1) == 0;
  }

  String type() {
    return string("XTENSION", "");
  }

  ByteSource data() {
    return data;
  }

  /** The axes in C order, which is the reverse of the header's. */
  long[] shape() {
    long axes = count("NAXIS");
    if (axes > MAX_AXES) {
      throw new DamagedFileException("NAXIS is " + axes + ", but at most " + MAX_AXES + " is read");
    }
    long[] shape = new long[(int) axes];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = count("NAXIS" + (axes - axis));
    }
    return shape;
  }

  /** The width of a stored value, negative for floats. */
  int bitsPerValue() {
    if (value("BITPIX") instanceof Long bits
        && List.of(8L, 16L, 32L, 64L, -32L, -64L).contains(bits)) {
      return bits.intValue();
    }
    throw wrong("BITPIX", "8, 16, 32, 64, -32 or -64");
  }

  public @Nullable Object value(String key) {
    Integer line = lineByKey.get(key);
    return line == null ? null : nextCard(lines.listIterator(line)).value();
  }

  boolean isTrue(String key) {
    return value(key) instanceof Boolean flag && flag;
  }

  String string(String key, String fallback) {
    Object value = value(key);
    return value == null ? fallback : value.toString();
  }

  double real(String key, double fallback) {
    Object value = value(key);
    if (value instanceof Number real) {
      return real.doubleValue();
    } else if (value == null) {
      return fallback;
    }
    throw wrong(key, "a number");
  }

  long count(String key) {
    if (value(key) instanceof Long count && count >= 0) {
      return count;
    }
    throw wrong(key, "an integer of 0 or more");
  }

  private long count(String key, long fallback) {
    return value(key) == null ? fallback : count(key);
  }

  DamagedFileException wrong(String key, String expected) {
    return new DamagedFileException(
        key + " must be " + expected + ", but is " + string(key, "missing"));
  }

  @Override
  public String toString() {
    return "FITS HDU " + number + (name().isEmpty() ? "" : " (" + name() + ")");
  }
}
