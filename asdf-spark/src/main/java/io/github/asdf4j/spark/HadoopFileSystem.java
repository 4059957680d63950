package io.github.asdf4j.spark;

import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A read-only view of a Hadoop file system, which Hadoop's cache owns and closes. */
final class HadoopFileSystem extends FileSystem {
  final org.apache.hadoop.fs.FileSystem store;

  HadoopFileSystem(org.apache.hadoop.fs.FileSystem store) {
    this.store = store;
  }

  @Override
  public HadoopPath getPath(String first, String... more) {
    List<String> names =
        Stream.concat(Stream.of(first), Stream.of(more))
            .flatMap(part -> Stream.of(part.split("/", -1)))
            .filter(name -> !name.isEmpty())
            .toList();
    return new HadoopPath(this, first.startsWith("/"), names);
  }

  @Override
  public FileSystemProvider provider() {
    return HadoopProvider.INSTANCE;
  }

  @Override
  public void close() {
    throw new UnsupportedOperationException("Hadoop closes its file systems");
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return Set.of("basic");
  }

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    throw new UnsupportedOperationException("patterns");
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException("users");
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException("watching");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HadoopFileSystem that && store.getUri().equals(that.store.getUri());
  }

  @Override
  public int hashCode() {
    return store.getUri().hashCode();
  }
}
