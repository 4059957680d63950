package io.github.asdf4j.spark;

import io.github.asdf4j.AsdfIoException;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;

/** Lets the library read any Hadoop file system. */
final class HadoopPaths {
  private HadoopPaths() {}

  /** A read-only path that prints as the qualified Hadoop path. */
  static Path of(org.apache.hadoop.fs.Path path, Configuration configuration) {
    try {
      FileSystem store = path.getFileSystem(configuration);
      String name = store.makeQualified(path).toUri().getPath();
      // Hadoop's local layer looks for a .crc file beside each file, and reopens both at each read.
      if (store instanceof LocalFileSystem local && "file".equals(store.getUri().getScheme())) {
        store = local.getRawFileSystem();
      }
      return new HadoopFileSystem(store).getPath("/", name);
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }
}
