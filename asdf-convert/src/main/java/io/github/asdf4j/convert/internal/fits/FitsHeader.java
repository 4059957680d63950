package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.internal.fits.OnesSum;
import io.github.asdf4j.convert.internal.text.Values;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import nom.tam.fits.HeaderCard;
import nom.tam.fits.HeaderCardException;

/** The header of one HDU, of any kind, with its cards in the order they were added. */
final class FitsHeader {
  private static final int BLOCK = 2880;
  private static final int CARD = 80;
  private static final int COMMENT_WIDTH = 70;
  private static final Pattern SHORT_KEY = Pattern.compile("[A-Z0-9_-]{1,8}");
  private static final Pattern LONG_KEY = Pattern.compile("[A-Za-z0-9_-]+( [A-Za-z0-9_-]+)*");

  /** Keywords that would change how the data are read, or whose values have rules. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "SIMPLE|XTENSION|BITPIX|NAXIS.*|[PG]COUNT|GROUPS|EXTEND|EXT(VER|LEVEL)|END|CONTINUE|HIERARCH.*"
              + "|COMMENT|HISTORY|LONGSTRN|INHERIT|BLOCKED|B(SCALE|ZERO|UNIT|LANK)|DATA(MIN|MAX|SUM)|CHECKSUM"
              + "|TFIELDS|THEAP|Z(IMAGE|TABLE)|TIME(SYS|UNIT|OFFS)|TREFPOS|M?JDREF.?|DATE.*|EPOCH|WCSAXES.?"
              + "|(T[A-Z]{1,4}|C[A-Z]{1,4}|P[A-Z]{1,4})[0-9][0-9_]*[A-Z]?");

  private final StringBuilder cards = new StringBuilder();
  private final Set<String> keys = new HashSet<>();
  private boolean continued;

  /** The zeros that fill the last block after some bytes. */
  static ByteBuffer padding(long dataBytes) {
    return ByteBuffer.allocate(Math.floorMod(-dataBytes, BLOCK));
  }

  /** Whether a string needs no second card. */
  static boolean fitsOneCard(String text) {
    return card("KEY", text).map(image -> image.length() == CARD).orElse(false);
  }

  /** Adds a string, boolean or number. A string that needs escapes says so in its comment. */
  FitsHeader add(String key, Object value) {
    if (!tryAdd(key, value)) {
      throw new MismatchException("a FITS header cannot hold " + key + " = " + value);
    }
    return this;
  }

  /** Adds text, with escapes, over as many cards as it needs. */
  void comment(String text) {
    String escaped = FitsText.escape(text);
    for (int at = 0; at < escaped.length(); at += COMMENT_WIDTH) {
      String part = escaped.substring(at, Math.min(escaped.length(), at + COMMENT_WIDTH));
      cards.append(HeaderCard.createCommentCard(part));
    }
  }

  /** Adds the scalars of a mapping. One that no keyword can hold exactly becomes a comment. */
  void addMetadata(Node metadata) {
    if (!(metadata instanceof MappingNode mapping)) {
      return;
    }
    for (Map.Entry<ScalarNode, Node> entry : mapping.entries()) {
      if (entry.getValue() instanceof ScalarNode scalar) {
        String name = entry.getKey().text();
        String key = name.toUpperCase(Locale.ROOT);
        Object value = scalar.value();
        if (value == null
            || !LONG_KEY.matcher(name).matches()
            || !tryAdd(RESERVED.matcher(key).matches() ? "META " + key : key, value)) {
          comment(name + " = " + Values.spell(value));
        }
      }
    }
  }

  private boolean tryAdd(String key, Object value) {
    Optional<String> image = card(key, value);
    if (image.isEmpty() || !keys.add(key)) {
      return false;
    }
    cards.append(image.get());
    continued |= image.get().length() > CARD;
    return true;
  }

  /** Empty unless the value reads back the same: the library rounds numbers to make them fit. */
  private static Optional<String> card(String name, Object value) {
    String key = SHORT_KEY.matcher(name).matches() ? name : "HIERARCH." + name.replace(' ', '.');
    try {
      if (value instanceof Boolean flag) {
        return Optional.of(new HeaderCard(key, flag).toString());
      } else if (value instanceof Number number) {
        String image = new HeaderCard(key, number).toString();
        String digits = image.substring(image.indexOf('=') + 1).strip().replace('D', 'E');
        boolean exact =
            number instanceof Double real
                ? Double.compare(real, Double.parseDouble(digits)) == 0
                : digits.equals(number.toString());
        return exact ? Optional.of(image) : Optional.empty();
      }
      String text = Values.spell(value);
      boolean plain = FitsText.fits(text) && !text.endsWith("&");
      String stored = plain ? text : FitsText.escape(text);
      String image = new HeaderCard(key, stored, plain ? null : "escaped").toString();
      return stored.equals(HeaderCard.create(image).getValue())
          ? Optional.of(image)
          : Optional.empty();
    } catch (HeaderCardException | IllegalArgumentException doesNotFit) {
      return Optional.empty();
    }
  }

  /** The cards with checksums, ended and padded to whole blocks. Any sum gives the same length. */
  ByteBuffer bytes(long dataSum) {
    long headerSum = new OnesSum().update(bytes("0".repeat(16), dataSum)).value();
    return bytes(OnesSum.cancelling(OnesSum.add(headerSum, dataSum)), dataSum);
  }

  private ByteBuffer bytes(String checksum, long dataSum) {
    String text =
        cards
            + (continued ? card("LONGSTRN", "OGIP 1.0").orElseThrow() : "")
            + padded("CHECKSUM= '" + checksum + "'")
            + padded("DATASUM = '%-8s'".formatted(dataSum))
            + "END";
    return StandardCharsets.US_ASCII.encode(
        text + " ".repeat(Math.floorMod(-text.length(), BLOCK)));
  }

  private static String padded(String card) {
    return card + " ".repeat(CARD - card.length());
  }
}
