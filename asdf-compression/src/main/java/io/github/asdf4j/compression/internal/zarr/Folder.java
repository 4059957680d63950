package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.ncdx.Json;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A directory store, or one node of it.
 *
 * @param place where it really is
 * @param guard gives the real place of a key that exists, if that may be read
 */
record Folder(Location place, Function<String, Location> guard, ReadOptions options) {
  /** The real place of a key, or null if nothing has that name. */
  @Nullable Location find(String key) {
    if (isNamed(place.resolve(key))) {
      return guard.apply(key);
    } else if (key.contains("/")) {
      // A folder on the way may be a link that is broken or leads outside: that is not "missing".
      find(key.substring(0, key.lastIndexOf('/')));
    } else if (!place.isFolder()) {
      throw new AsdfIoException(place.name(), new NoSuchFileException(place.name()));
    }
    return null;
  }

  /** A broken link has a name too, and a failure to look is not absence. */
  private static boolean isNamed(Location named) {
    Path path = named.path().orElse(null);
    if (path == null) {
      return named.exists();
    }
    try {
      Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw new AsdfIoException(named.name(), e);
    }
  }

  @Nullable ByteSource open(String key) {
    Location file = find(key);
    return file == null ? null : file.open();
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
    Optional<Location> first =
        place.list().stream().filter(entry -> entry.fileName().matches("(?s)[0-9].*")).findFirst();
    return first.filter(Location::isFolder).isPresent() ? "/" : ".";
  }

  ChunkStore chunksOf(Metadata array) {
    return element -> open(array.key(element));
  }
}
