package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.AxisRange;
import io.github.asdf4j.internal.tree.Edits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** World coordinates as FITS keywords, in a list of cards or in a model's {@code wcsinfo}. */
final class WcsKeywords {
  private static final Pattern OF_AXIS =
      Pattern.compile("(CTYPE|CRVAL|CRPIX|CDELT)([1-9])([A-Z]?)");
  private static final Pattern MATRIX = Pattern.compile("(CD|PC|LTM)0*([1-9])_?0*([1-9])[A-Z]?");
  private static final Pattern SIP = Pattern.compile("([AB])P?_(\\d\\d?)_(\\d\\d?)");

  /** Distortions by table, and plate solutions, which do not follow the reference pixel. */
  private static final Pattern FIXED = Pattern.compile("(C[PQ]DIS|D2IM|AMD[XY]|PS\\d_).*");

  private static final Pattern OTHER =
      Pattern.compile(
          "(WCSAXES|WCSNAME|C(UNIT|ROTA|NAME)\\d|PV\\d_\\d+|L(ON|AT)POLE|RADESYS|EQUINOX|SPECSYS"
              + "|SSYSOBS|VELOSYS|REST(FRQ|WAV))[A-Z]?|[AB]P?_ORDER|RADECSYS|EPOCH|RESTFREQ|VELREF"
              + "|MJDREF[IF]?|WAT\\d_\\d+");

  private WcsKeywords() {}

  /** The keywords of a list of cards or of a mapping, in upper case, with their values. */
  static Map<String, Object> read(Node holder) {
    Map<String, Object> cards = new LinkedHashMap<>();
    places(holder)
        .forEach(
            (key, place) -> {
              if (holder.at(place) instanceof ScalarNode scalar && scalar.value() != null) {
                cards.put(key, scalar.value());
              }
            });
    return cards;
  }

  /** The pointer of the value of each keyword. */
  private static Map<String, String> places(Node holder) {
    Map<String, String> places = new LinkedHashMap<>();
    for (Map.Entry<String, Node> entry : Located.children(holder)) {
      if (holder instanceof MappingNode) {
        if (entry.getKey().matches("\\w+")) {
          places.put(entry.getKey().toUpperCase(Locale.ROOT), "/" + entry.getKey());
        }
      } else if (entry.getValue() instanceof SequenceNode card
          && card.asList().size() > 1
          && card.asList().get(0) instanceof ScalarNode key) {
        places.putIfAbsent(key.text(), "/" + entry.getKey() + "/1");
      }
    }
    return places;
  }

  /** Whether a node is a header or a mapping that has keywords for an axis. */
  static boolean areIn(Node node) {
    return places(node).keySet().stream().anyMatch(key -> OF_AXIS.matcher(key).matches());
  }

  static boolean isCoordinate(String key) {
    return !key.startsWith("LTM")
        && List.of(OF_AXIS, MATRIX, SIP, FIXED, OTHER).stream()
            .anyMatch(pattern -> pattern.matcher(key).matches());
  }

  /** The keywords of a slice, or empty if there are none that would be right. */
  static Optional<Map<String, Object>> moved(Map<String, Object> cards, List<AxisRange> axes) {
    int kept = (int) axes.stream().filter(axis -> !axis.dropped()).count();
    // FITS lets only the last axes of a WCS be absent from the image.
    if (axes.stream().limit(kept).anyMatch(AxisRange::dropped)
        || cards.keySet().stream().anyMatch(key -> FIXED.matcher(key).matches())) {
      return Optional.empty();
    }
    Map<String, Object> moved = withDefaults(cards, axes);
    moved.replaceAll(
        (key, value) -> {
          if (value instanceof Number number && !MetaCards.isUnknown(number)) {
            double changed = moved(key, number.doubleValue(), axes);
            return changed == number.doubleValue() ? value : (Object) changed;
          }
          return value;
        });
    moved.computeIfPresent("NAXIS", (key, old) -> (long) kept);
    for (int i = 0; i < axes.size(); i++) {
      AxisRange axis = axes.get(i);
      moved.computeIfPresent("NAXIS" + (i + 1), (key, old) -> axis.dropped() ? null : axis.count());
    }
    return Optional.of(moved);
  }

  /** Spells out the defaults that a slice changes. */
  private static Map<String, Object> withDefaults(Map<String, Object> cards, List<AxisRange> axes) {
    Map<String, Object> full = new LinkedHashMap<>(cards);
    for (String key : cards.keySet()) {
      Matcher of = OF_AXIS.matcher(key);
      if (of.matches() && !axis(axes, of.group(2)).isWhole()) {
        String suffix = of.group(2) + of.group(3);
        full.putIfAbsent("CRPIX" + suffix, 0.0);
        if (axis(axes, of.group(2)).step() != 1
            && cards.keySet().stream().noneMatch(k -> k.matches("CD\\d_\\d" + of.group(3)))) {
          full.putIfAbsent("CDELT" + suffix, 1.0);
        }
      }
    }
    return full;
  }

  private static double moved(String key, double value, List<AxisRange> axes) {
    Matcher of = OF_AXIS.matcher(key);
    Matcher matrix = MATRIX.matcher(key);
    Matcher sip = SIP.matcher(key);
    if (of.matches()) {
      AxisRange axis = axis(axes, of.group(2));
      return switch (of.group(1)) {
        case "CRPIX" -> axis.isWhole() ? value : axis.moved(value - 1) + 1;
        case "CDELT" -> value * (double) axis.step();
        default -> value;
      };
    } else if (matrix.matches()) {
      double row = (double) axis(axes, matrix.group(2)).step();
      double column = (double) axis(axes, matrix.group(3)).step();
      return switch (matrix.group(1)) {
        case "CD" -> value * column;
        case "PC" -> value * (column / row); // CDELT takes the row's step.
        default -> value / row;
      };
    } else if (sip.matches()) {
      double x = (double) axis(axes, "1").step();
      double y = (double) axis(axes, "2").step();
      return value
          * Math.pow(x, Integer.parseInt(sip.group(2)))
          * Math.pow(y, Integer.parseInt(sip.group(3)))
          / (sip.group(1).equals("A") ? x : y);
    }
    return switch (key) {
      case "LTV1", "LTV2" -> axis(axes, key.substring(3)).moved(value - 1) + 1;
      case "X_REF" -> axis(axes, "1").moved(value);
      case "Y_REF" -> axis(axes, "2").moved(value);
      default -> value;
    };
  }

  private static AxisRange axis(List<AxisRange> axes, String number) {
    int index = Integer.parseInt(number) - 1;
    return index < axes.size() ? axes.get(index) : new AxisRange(1, 0, 1, 1, false);
  }

  /** A header or mapping whose keywords have these values, and that lacks those not among them. */
  static Node rewritten(Node holder, Map<String, Object> cards) {
    Map<String, Object> old = read(holder);
    Map<String, String> places = places(holder);
    boolean isMapping = holder instanceof MappingNode;
    Edits edits = new Edits(holder);
    cards.forEach(
        (key, value) -> {
          String place = places.get(key);
          if (place == null) {
            edits.set(
                isMapping ? "/" + key.toLowerCase(Locale.ROOT) : "/-",
                isMapping ? value : List.of(key, value));
          } else if (!value.equals(old.get(key))) {
            edits.set(place, value);
          }
        });
    List<String> gone = new ArrayList<>();
    places.forEach(
        (key, place) -> {
          if (old.containsKey(key) && !cards.containsKey(key)) {
            gone.add(isMapping ? place : place.substring(0, place.lastIndexOf('/')));
          }
        });
    return edits.remove(gone).result();
  }
}
