package io.github.asdf4j.internal.remote;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Resolves a redirect by RFC 3986, 5.2. {@link URI#resolve} follows an older text: it merges
 * slashes, which are part of a key in an object store, and climbs above the root.
 */
final class Redirects {
  private static final Pattern UNESCAPED =
      Pattern.compile("[ \"<>\\\\^`{|}\\x80-\\xFF]|%(?!\\p{XDigit}{2})");

  private Redirects() {}

  /** Takes a header's value, in which each character stands for one byte. */
  static URI resolve(URI base, String location) throws URISyntaxException {
    HexFormat hex = HexFormat.of().withUpperCase();
    URI given =
        new URI(
            UNESCAPED
                .matcher(location)
                .replaceAll(found -> "%" + hex.toHexDigits((byte) found.group().charAt(0))));
    String authority = given.getRawAuthority();
    if (given.isAbsolute() && authority == null) {
      return given;
    }
    String path = given.getRawPath();
    String query = given.getRawQuery();
    if (authority == null) {
      authority = base.getRawAuthority();
      String own = base.getRawPath();
      if (path.isEmpty()) {
        path = own;
        query = query == null ? base.getRawQuery() : query;
      } else if (!path.startsWith("/")) {
        path = (own.isEmpty() ? "/" : own.substring(0, own.lastIndexOf('/') + 1)) + path;
      }
    }
    return new URI(
        Objects.requireNonNullElse(given.getScheme(), base.getScheme())
            + ("://" + authority + withoutDots(path))
            + (query == null ? "" : "?" + query));
  }

  private static String withoutDots(String path) {
    String[] segments = path.split("/", -1);
    Deque<String> kept = new ArrayDeque<>();
    for (int i = 1; i < segments.length; i++) {
      if (segments[i].equals("..")) {
        kept.pollLast();
      }
      if (!segments[i].equals(".") && !segments[i].equals("..")) {
        kept.add(segments[i]);
      } else if (i == segments.length - 1) {
        kept.add("");
      }
    }
    return "/" + String.join("/", kept);
  }
}
