package io.github.asdf4j.cli.shell;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.internal.remote.Urls;
import io.github.asdf4j.spi.Location;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.InvalidPathException;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Turns what a user typed into a location, without touching the storage. */
final class Places {
  static final String TOKEN_VARIABLE = "ASDF_HTTP_TOKEN";

  private static final String S3 = "s3://";
  private static final String THIS_MACHINE = "(?i)localhost|127(\\.\\d+){3}|\\[::1]";

  private Places() {}

  /** Takes the bearer token for web servers, if there is one. */
  static Location parse(String text, @Nullable String token) {
    if (text.regionMatches(true, 0, S3, 0, S3.length())) {
      for (Location.Scheme scheme : ServiceLoader.load(Location.Scheme.class, S3Jar.LOADER)) {
        if (scheme.name().equals("s3")) {
          return scheme.parse(text);
        }
      }
      throw new AsdfIoException(
          Urls.shown(text), new IOException("asdf-s3.jar is not beside asdf-cli.jar"));
    }
    try {
      return token == null || token.isEmpty() || !Urls.isUrl(text)
          ? Location.parse(text)
          : signedIn(text, token);
    } catch (InvalidPathException e) {
      throw new AsdfIoException(text, new IOException(e.getReason(), e));
    }
  }

  /** The token stays set from one command to the next, so no URL may expose it by accident. */
  private static Location signedIn(String text, String token) {
    URI url = Urls.parse(text);
    boolean isLocal = url.getHost() != null && url.getHost().matches(THIS_MACHINE);
    if (url.getScheme().equalsIgnoreCase("http") && !isLocal) {
      throw new IllegalArgumentException(
          Urls.shown(text)
              + ": http would send "
              + TOKEN_VARIABLE
              + " unencrypted; use https, or add --anonymous to send no token");
    }
    return Location.of(url, token);
  }

  /** The AWS SDK is kept off the class path, where the index of its jar would slow every start. */
  private static final class S3Jar {
    static final ClassLoader LOADER = loader();

    private static ClassLoader loader() {
      try {
        URL own = Places.class.getProtectionDomain().getCodeSource().getLocation();
        // The launcher names the folder when it runs a copy of the jar.
        String folder = System.getProperty("asdf.lib", new File(own.toURI()).getParent());
        URL jar = new File(folder, "asdf-s3.jar").toURI().toURL();
        return new URLClassLoader(new URL[] {jar}, Places.class.getClassLoader());
      } catch (IOException | URISyntaxException e) {
        throw new IllegalStateException("the program cannot find its own folder", e);
      }
    }
  }
}
