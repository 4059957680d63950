package io.github.asdf4j.internal.remote;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** Recognises URLs, and shows them without their secrets. */
public final class Urls {
  private Urls() {}

  public static boolean isUrl(String text) {
    return text.regionMatches(true, 0, "http://", 0, 7)
        || text.regionMatches(true, 0, "https://", 0, 8);
  }

  /** A URL without its user, query and fragment, even if it is malformed. Other text is kept. */
  public static String shown(String text) {
    return isUrl(text) ? withoutSecrets(text) : text;
  }

  static String withoutSecrets(String url) {
    // A password with a bare / ? or # looks like a port that is not a number.
    return url.replaceFirst("(?s)^([^/]*//)[^/?#:\\[@]*:(?![0-9]*(?:[/?#]|$))[^@]*@", "$1@")
        .replaceFirst("^([^/]*//)[^/?#]*@", "$1")
        .replaceFirst("(?s)[?#].*", "");
  }

  public static Location locate(String text) {
    return text.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+://.*")
        ? locate(parse(text))
        : Location.of(Path.of(text));
  }

  public static Location locate(URI uri) {
    if ("file".equalsIgnoreCase(uri.getScheme())) {
      return Location.of(Path.of(uri));
    } else if (!isUrl(uri.toString())) {
      for (Location.Scheme scheme :
          ServiceLoader.load(Location.Scheme.class, Location.class.getClassLoader())) {
        if (scheme.name().equalsIgnoreCase(uri.getScheme())) {
          return scheme.locate(uri);
        }
      }
    }
    return new WebLocation(uri);
  }

  static URI parse(String url) {
    try {
      return new URI(url);
    } catch (URISyntaxException e) {
      // The exception quotes the whole URL, so it cannot be the cause.
      throw new AsdfIoException(
          withoutSecrets(url), new IOException("this is not a valid URL: " + e.getReason()));
    }
  }
}
