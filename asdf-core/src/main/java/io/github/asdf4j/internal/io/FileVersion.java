package io.github.asdf4j.internal.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;

/** What changes when a file is replaced or written to. */
public final class FileVersion {
  private final List<?> marks;

  private FileVersion(List<?> marks) {
    this.marks = marks;
  }

  public static FileVersion of(Path path) {
    try {
      BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
      return new FileVersion(Arrays.asList(now.fileKey(), now.size(), now.lastModifiedTime()));
    } catch (IOException absent) {
      return new FileVersion(List.of());
    }
  }

  /** Whether a path leads to another version than this, and not to nothing. */
  public boolean isOutdatedAt(Path path) {
    List<?> now = of(path).marks;
    return !now.isEmpty() && !now.equals(marks);
  }
}
