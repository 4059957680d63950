package io.github.asdf4j.cli.shell;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Reads the arguments that are lists with commas. */
public final class Commas {
  private Commas() {}

  /** The items of all the lists, without the spaces around them. */
  public static List<String> items(List<String> lists) {
    List<String> items = new ArrayList<>();
    for (String list : lists) {
      for (String item : list.split(",", -1)) {
        items.add(item.strip());
      }
    }
    return items;
  }

  public static double[] pixel(String text) {
    return pair(text, "X,Y");
  }

  public static double[] skyPosition(String text) {
    double[] position = pair(text, "RA,DEC in decimal degrees");
    if (Math.abs(position[1]) > 90) {
      throw new IllegalArgumentException("the declination in '" + text + "' is beyond a pole");
    }
    return position;
  }

  private static double[] pair(String text, String form) {
    List<String> parts = items(List.of(text));
    String problem = "expected " + form + ", two numbers and a comma, but found '" + text + "'";
    if (parts.size() != 2) {
      throw new IllegalArgumentException(problem);
    }
    try {
      // Double.parseDouble would take "12d" and "NaN".
      return new double[] {
        new BigDecimal(parts.get(0)).doubleValue(), new BigDecimal(parts.get(1)).doubleValue()
      };
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }
}
