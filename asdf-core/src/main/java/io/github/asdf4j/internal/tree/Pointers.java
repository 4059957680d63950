package io.github.asdf4j.internal.tree;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** JSON Pointers (RFC 6901), and the percent-encoding of the URIs that carry them. */
public final class Pointers {
  private Pointers() {}

  public static String escape(String step) {
    return step.replace("~", "~0").replace("/", "~1");
  }

  /** The steps of a pointer. The leading slash may be left out, as Python does. */
  public static List<String> split(String pointer) {
    List<String> steps = new ArrayList<>();
    if (!pointer.isEmpty()) {
      for (String step : pointer.substring(pointer.startsWith("/") ? 1 : 0).split("/", -1)) {
        steps.add(step.replace("~1", "/").replace("~0", "~"));
      }
    }
    return steps;
  }

  /** Percent-encodes all but letters, digits, {@code -._~} and some more characters. */
  public static String percentEncode(String text, String kept) {
    StringBuilder out = new StringBuilder();
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b > 0
          && (Character.isLetterOrDigit(b) || "-._~".indexOf(b) >= 0 || kept.indexOf(b) >= 0)) {
        out.append((char) b);
      } else {
        out.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
      }
    }
    return out.toString();
  }

  /** Undoes percent-encoding. A percent sign without two digits after it stands for itself. */
  public static String percentDecode(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    int length = 0;
    int at = 0;
    while (at < bytes.length) {
      if (bytes[at] == '%'
          && at + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[at + 1])
          && HexFormat.isHexDigit(bytes[at + 2])) {
        bytes[length++] =
            (byte)
                (16 * HexFormat.fromHexDigit(bytes[at + 1])
                    + HexFormat.fromHexDigit(bytes[at + 2]));
        at += 3;
      } else {
        bytes[length++] = bytes[at++];
      }
    }
    return new String(bytes, 0, length, StandardCharsets.UTF_8);
  }
}
