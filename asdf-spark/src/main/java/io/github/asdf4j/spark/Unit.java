package io.github.asdf4j.spark;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.conf.Configuration;
import java.io.Serializable;
import org.apache.hadoop.fs.FileStatus;
/**
 * What opens as one table.
 *
 * @param path the qualified Hadoop path of a file, which its rows and failures carry
 * @param bytes about how much reading it all would read
 */
record Unit(String path, long bytes) implements Serializable {
  static Unit of(FileStatus file) {
    return new Unit(file.getPath().toString(), file.getLen());
  }

  /** The file as the library opens it. */
  java.nio.file.Path file(Configuration hadoop) {
    return HadoopPaths.of(new Path(path), hadoop);
  }
}
