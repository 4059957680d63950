package io.github.asdf4j.internal.remote;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file on a web server. It has no folder, and prints without secrets. */
final class WebLocation implements Location {
  private final URI url;
  private final HttpFile file;

  WebLocation(URI url, @Nullable String token) {
    this.url = url;
    file = new HttpFile(url, token);
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public ByteSource open() {
    return file.open();
  }

  @Override
  public Optional<String> version() {
    return file.version().map(version -> version.value() + " " + version.size());
  }

  @Override
  public Optional<Location> parent() {
    return Optional.empty();
  }

  @Override
  public Location resolve(String relative) {
    throw notAFolder();
  }

  @Override
  public Location sibling(String name) {
    throw notAFolder();
  }

  @Override
  public List<Location> list() {
    throw notAFolder();
  }

  private UnsupportedFeatureException notAFolder() {
    return new UnsupportedFeatureException(
        name() + ": a URL can only be read as one file; it cannot be written, or used as a folder");
  }

  /** Only a request can tell, and opening makes one whose failure has a reason. */
  @Override
  public boolean exists() {
    return true;
  }

  @Override
  public boolean isFolder() {
    return false;
  }

  @Override
  public Location anonymous() {
    return new WebLocation(url, null);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WebLocation web && url.equals(web.url);
  }

  @Override
  public int hashCode() {
    return url.hashCode();
  }

  @Override
  public String toString() {
    return name();
  }
}
