package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.ncdx.Json;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Iterator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A directory store, or one node of it.
 *
 * @param path its real path
 * @param guard gives the real path of something that exists below it, if that may be read
 */
record Folder(Path path, UnaryOperator<Path> guard, ReadOptions options) {
  /** The real path of a key, or null if nothing has that name. */
  @Nullable Path find(String key) {
    Path named = path.resolve(key);
    try {
      Files.readAttributes(named, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return guard.apply(named);
    } catch (NoSuchFileException e) {
      // A folder on the way may be a link that is broken or leads outside: that is not "missing".
      if (key.contains("/")) {
        find(key.substring(0, key.lastIndexOf('/')));
      } else if (!Files.isDirectory(path)) {
        throw new AsdfIoException(path.toString(), e);
      }
      return null;
    } catch (IOException e) {
      throw new AsdfIoException(named.toString(), e);
    }
  }

  @Nullable ByteSource open(String key) {
    Path file = find(key);
    return file == null ? null : ByteSource.of(file);
  }

  /** The JSON object in a file, or null if there is no such file. */
  @Nullable Fields json(String key) {
    try (ByteSource source = open(key)) {
      if (source == null) {
        return null;
      }
      long limit = Math.min(options.limit(Limit.TREE_BYTES), Integer.MAX_VALUE);
      if (source.size() > limit) {
        throw new LimitExceededException(key + " is too large", Limit.TREE_BYTES, limit);
      }
      return parse(key, source.read(0, (int) source.size()));
    }
  }

  static Fields parse(String key, ByteBuffer bytes) {
    try {
      return Fields.of(key, Json.readPythons(StandardCharsets.UTF_8.decode(bytes).toString()));
    } catch (IllegalArgumentException e) {
      throw Fields.damage(key + ": " + Damage.printable(String.valueOf(e.getMessage())));
    }
  }

  /** The separator that the chunks' names show, for old writers that did not record it. */
  String separator(Fields zarray) {
    if (zarray.get("dimension_separator") != null) {
      return ".";
    }
    try (DirectoryStream<Path> chunks = Files.newDirectoryStream(path, "[0-9]*")) {
      Iterator<Path> first = chunks.iterator();
      return first.hasNext() && Files.isDirectory(first.next()) ? "/" : ".";
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }

  ChunkStore chunksOf(Metadata array) {
    return element -> open(array.key(element));
  }
}
