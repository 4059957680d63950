package io.github.asdf4j.internal.layout;

import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds bytes that are no part of an ASDF file, such as a second file that was joined to it. */
public final class ForeignBytes {
  private static final int RUN_BYTES = 64 << 10;
  private static final int BYTES_PER_ENTRY = 32;

  /** A block index, which may be cut short, or damaged between its header and its end. */
  private static final Pattern INDEX =
      Pattern.compile(
          BlockIndex.HEADER
              + "(?:[^#]*?\\n\\.\\.\\.\\r?\\n?|\\s*+(?:%YAML[ .\\d]*+)?+[-\\s\\d,.\\[\\]]*+)");

  private ForeignBytes() {}

  /** What a stretch after a tree or its blocks holds, unless that is only an index and padding. */
  public static ByteSource in(ByteSource stretch, int blocks) {
    long wanted = Math.min(1 << 30, RUN_BYTES + (long) BYTES_PER_ENTRY * blocks);
    Matcher index =
        INDEX.matcher(
            StandardCharsets.ISO_8859_1.decode(
                stretch.read(0, (int) Math.min(stretch.size(), wanted))));
    long start = index.lookingAt() ? index.end() : 0;
    ByteSource rest = stretch.range(start, stretch.size() - start);
    return isBlank(rest) ? rest.range(0, 0) : rest;
  }

  private static boolean isBlank(ByteSource bytes) {
    for (long at = 0; at < bytes.size(); at += RUN_BYTES) {
      ByteBuffer run = bytes.read(at, (int) Math.min(RUN_BYTES, bytes.size() - at));
      while (run.hasRemaining()) {
        if (!BlockChain.isBlank(run.get())) {
          return false;
        }
      }
    }
    return true;
  }
}
