package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A path as a location. */
public record PathLocation(Path file) implements Location {
  @Override
  public String name() {
    return file.toString();
  }

  @Override
  public String fileName() {
    return Objects.toString(file.getFileName(), "");
  }

  @Override
  public ByteSource open() {
    return FileSource.open(file);
  }

  @Override
  public Location resolve(String relative) {
    return new PathLocation(file.resolve(relative));
  }

  @Override
  public Optional<Location> parent() {
    boolean dots = fileName().matches("\\.{0,2}");
    Path whole = dots ? file.toAbsolutePath().normalize() : file.toAbsolutePath();
    return Optional.ofNullable(whole.getParent()).map(PathLocation::new);
  }

  @Override
  public Location sibling(String name) {
    return new PathLocation(file.resolveSibling(name));
  }

  @Override
  public List<Location> list() {
    try (Stream<Path> entries = Files.list(file)) {
      return entries.sorted().map(Location::of).toList();
    } catch (IOException e) {
      throw new AsdfIoException(name(), e);
    } catch (UncheckedIOException e) {
      throw new AsdfIoException(name(), new IOException(e.getMessage(), e));
    }
  }

  @Override
  public boolean exists() {
    return Files.exists(file);
  }

  @Override
  public boolean isFolder() {
    return Files.isDirectory(file);
  }

  @Override
  public long size() {
    try {
      return Files.size(file);
    } catch (IOException e) {
      throw new AsdfIoException(name(), e);
    }
  }

  @Override
  public Location absolute() {
    return new PathLocation(file.toAbsolutePath().normalize());
  }

  @Override
  public Optional<Path> path() {
    return Optional.of(file);
  }

  @Override
  public String toString() {
    return name();
  }
}
