package io.github.asdf4j.spark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/** A path within one Hadoop file system. No name can lead to another scheme or host. */
record HadoopPath(HadoopFileSystem system, boolean absolute, List<String> names) implements Path {
  static HadoopPath cast(Path path) {
    if (path instanceof HadoopPath own) {
      return own;
    }
    throw new ProviderMismatchException(path + " is not a Hadoop path");
  }

  org.apache.hadoop.fs.Path toHadoop() {
    URI root = system.store.getUri();
    return new org.apache.hadoop.fs.Path(
        root.getScheme(), root.getAuthority(), "/" + String.join("/", names));
  }

  @Override
  public HadoopFileSystem getFileSystem() {
    return system;
  }

  @Override
  public boolean isAbsolute() {
    return absolute;
  }

  @Override
  public @Nullable Path getRoot() {
    return absolute ? system.getPath("/") : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return names.isEmpty() ? null : getName(names.size() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    return names.size() < (absolute ? 1 : 2)
        ? null
        : new HadoopPath(system, absolute, names.subList(0, names.size() - 1));
  }

  @Override
  public int getNameCount() {
    return names.size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int from, int to) {
    return new HadoopPath(system, false, names.subList(from, to));
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof HadoopPath start
        && start.names.size() <= names.size()
        && start.equals(new HadoopPath(system, absolute, names.subList(0, start.names.size())));
  }

  @Override
  public boolean endsWith(Path other) {
    int extra = names.size() - other.getNameCount();
    return equals(other) || (extra >= 0 && other.equals(subpath(extra, names.size())));
  }

  @Override
  public Path normalize() {
    List<String> kept = new ArrayList<>();
    for (String name : names) {
      boolean up = name.equals("..");
      if (up && !kept.isEmpty() && !kept.get(kept.size() - 1).equals("..")) {
        kept.remove(kept.size() - 1);
      } else if (!name.equals(".") && !(up && absolute)) {
        kept.add(name);
      }
    }
    return new HadoopPath(system, absolute, kept);
  }

  @Override
  public Path resolve(Path other) {
    if (other.isAbsolute()) {
      return other;
    }
    List<String> joined = new ArrayList<>(names);
    joined.addAll(cast(other).names);
    return new HadoopPath(system, absolute, joined);
  }

  @Override
  public Path relativize(Path other) {
    List<String> target = cast(other).names;
    int shared = 0;
    while (shared < Math.min(names.size(), target.size())
        && names.get(shared).equals(target.get(shared))) {
      shared++;
    }
    List<String> way = new ArrayList<>(Collections.nCopies(names.size() - shared, ".."));
    way.addAll(target.subList(shared, target.size()));
    return new HadoopPath(system, false, way);
  }

  @Override
  public URI toUri() {
    return toHadoop().toUri();
  }

  @Override
  public Path toAbsolutePath() {
    return new HadoopPath(system, true, names);
  }

  /** Only the local file system has links, which must not lead an external array astray. */
  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    if (system.store instanceof RawLocalFileSystem local) {
      Path real = local.pathToFile(toHadoop()).toPath().toRealPath(options);
      return system.getPath(real.toUri().getPath());
    }
    return toAbsolutePath().normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException("watching");
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return absolute ? toHadoop().toString() : String.join("/", names);
  }
}
