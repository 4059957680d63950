package io.github.asdf4j.internal.remote;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;

/**
 * Carries a URL through code that takes a path, as far as {@link ByteSource#of(Path)}. It prints
 * without secrets. It has no folder and no file system, so any other use is refused with a message.
 */
public final class UrlPath implements Path {
  private final Location file;

  private UrlPath(Location file) {
    this.file = file;
  }

  public static Path of(URI url) {
    return new UrlPath(new WebLocation(url));
  }

  public static Path of(String url) {
    return of(Urls.parse(url));
  }

  /** Every source of one path sees the same version of the file, or fails. */
  public ByteSource open() {
    return file.open();
  }

  public Location location() {
    return file;
  }

  private UnsupportedFeatureException refusal() {
    return new UnsupportedFeatureException(
        this + ": a URL can only be read as one file; it cannot be written, or used as a folder");
  }

  @Override
  public String toString() {
    return file.name();
  }

  @Override
  public Path getFileName() {
    return Path.of(toString().substring(toString().lastIndexOf('/') + 1).replace(':', '_'));
  }

  @Override
  public boolean isAbsolute() {
    return true;
  }

  @Override
  public Path toAbsolutePath() {
    return this;
  }

  @Override
  public Path normalize() {
    return this;
  }

  @Override
  public FileSystem getFileSystem() {
    throw refusal();
  }

  @Override
  public Path getRoot() {
    throw refusal();
  }

  @Override
  public Path getParent() {
    throw refusal();
  }

  @Override
  public int getNameCount() {
    throw refusal();
  }

  @Override
  public Path getName(int index) {
    throw refusal();
  }

  @Override
  public Path subpath(int begin, int end) {
    throw refusal();
  }

  @Override
  public boolean startsWith(Path other) {
    throw refusal();
  }

  @Override
  public boolean endsWith(Path other) {
    throw refusal();
  }

  @Override
  public Path resolve(Path other) {
    throw refusal();
  }

  @Override
  public Path relativize(Path other) {
    throw refusal();
  }

  @Override
  public URI toUri() {
    throw refusal();
  }

  @Override
  public Path toRealPath(LinkOption... options) {
    throw refusal();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw refusal();
  }

  @Override
  public int compareTo(Path other) {
    throw refusal();
  }
}
