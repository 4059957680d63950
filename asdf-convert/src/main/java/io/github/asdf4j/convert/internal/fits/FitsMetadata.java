package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.internal.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns the user's metadata into cards that cannot be taken for anything else. */
final class FitsMetadata {
  private static final Pattern KEY = Pattern.compile("[A-Za-z0-9_-]+( [A-Za-z0-9_-]+)*");
  private static final Map<String, String> COMMENTARY =
      Map.of("COMMENT", "COMMENT", "COMMENTS", "COMMENT", "HISTORY", "HISTORY");

  /** Keywords that would change how the data are read, or whose values have rules. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "SIMPLE|XTENSION|BITPIX|NAXIS.*|[PG]COUNT|GROUPS|EXTEND|EXT(VER|LEVEL)|END|CONTINUE|HIERARCH.*"
              + "|COMMENT|HISTORY|LONGSTRN|INHERIT|BLOCKED|B(SCALE|ZERO|UNIT|LANK)|DATA(MIN|MAX|SUM)|CHECKSUM"
              + "|TFIELDS|THEAP|Z(IMAGE|TABLE|CMPTYPE)|TIME(SYS|UNIT|OFFS)|TREFPOS|M?JDREF.?|DATE.*|EPOCH"
              + "|WCSAXES.?|(T[A-Z]{1,4}|C[A-Z]{1,4}|P[A-Z]{1,4})[0-9][0-9_]*[A-Z]?");

  // The keywords that have a type, from sections 4.4.2, 8 and 9 of FITS 4.0.
  private static final Pattern TEXTS =
      Pattern.compile(
          "EXTNAME|HDUNAME|ORIGIN|AUTHOR|CREATOR|REFERENC|OBJECT|OBSERVER|TELESCOP|INSTRUME"
              + "|WCSNAME.?|TREFDIR|PLEPHEM|OBSORBIT");
  private static final Pattern NUMBERS =
      Pattern.compile(
          "(EQUINOX|LONPOLE|LATPOLE|RESTFRQ|RESTWAV|VELOSYS|ZSOURCE|VELANGL).?|RESTFREQ|OBSGEO-."
              + "|MJD-(OBS|AVG|BEG|END)|[JB]EPOCH|TSTART|TSTOP|XPOSURE|TELAPSE|TIM(SYER|RDER|EDEL|EPIXR)");
  private static final Pattern SKY_FRAME = Pattern.compile("RADESYS.?|RADECSYS");
  private static final List<String> SKY_FRAMES = List.of("ICRS", "FK5", "FK4", "FK4-NO-E", "GAPPT");
  private static final Pattern REST_FRAME = Pattern.compile("(SPECSYS|SSYSOBS|SSYSSRC).?");
  private static final List<String> REST_FRAMES =
      List.of(
          "TOPOCENT GEOCENTR BARYCENT HELIOCEN LSRK LSRD GALACTOC LOCALGRP CMBDIPOL SOURCE"
              .split(" ", -1));

  private FitsMetadata() {}

  /** Adds the entries of a mapping, and names those that no keyword holds exactly. */
  static void add(Node metadata, FitsHeader header, Losses losses) {
    if (!(metadata instanceof MappingNode mapping)) {
      return;
    }
    List<String> absent = new ArrayList<>();
    List<String> commented = new ArrayList<>();
    for (Map.Entry<ScalarNode, Node> entry : mapping.entries()) {
      String name = entry.getKey().text();
      String key = name.toUpperCase(Locale.ROOT);
      Node node = entry.getValue();
      if (node instanceof ScalarNode scalar) {
        Object value = scalar.value();
        if (value == null || !KEY.matcher(name).matches() || !add(key, value, header)) {
          header.comment(name + " = " + Spelling.spell(value));
          commented.add(name);
        }
      } else if (COMMENTARY.containsKey(key) && isLines(node)) {
        for (Node line : node.asList()) {
          String text = ((ScalarNode) line).text();
          header.commentary(COMMENTARY.get(key), text);
          if (!FitsText.fits(text.stripTrailing())) {
            losses.omit("a line of " + name + " is not printable ASCII, and has backslash escapes");
          }
        }
      } else {
        absent.add(name);
      }
    }
    losses.omit("the metadata that no FITS card holds:", absent);
    losses.omit("the keywords for metadata that only a COMMENT can spell:", commented);
  }

  private static boolean isLines(Node node) {
    return node instanceof SequenceNode
        && node.asList().stream().allMatch(ScalarNode.class::isInstance);
  }

  private static boolean add(String key, Object given, FitsHeader header) {
    Object value =
        given instanceof Number || given instanceof Boolean ? given : Spelling.spell(given);
    return header.tryAdd(allows(key, value) ? key : "META " + key, value);
  }

  private static boolean allows(String key, Object value) {
    if (TEXTS.matcher(key).matches()) {
      return value instanceof String;
    } else if (NUMBERS.matcher(key).matches()) {
      return value instanceof Number;
    } else if (SKY_FRAME.matcher(key).matches()) {
      return SKY_FRAMES.contains(value.toString());
    } else if (REST_FRAME.matcher(key).matches()) {
      return REST_FRAMES.contains(value.toString());
    }
    return !RESERVED.matcher(key).matches();
  }
}
