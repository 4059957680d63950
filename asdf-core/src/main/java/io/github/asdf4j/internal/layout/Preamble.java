package io.github.asdf4j.internal.layout;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.tree.Utf8;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The text at the start of a file: the header line, comments and the tree.
 *
 * @param standard the declared version of the standard, if any
 * @param comments the comment lines, that one included, each with its {@code #}
 * @param yaml the tree, if there is one
 * @param linesBefore how many lines come before the tree
 * @param end the offset of the first byte after it all
 */
public record Preamble(
    @Nullable String standard,
    List<String> comments,
    @Nullable String yaml,
    int linesBefore,
    long end) {

  public static Preamble read(ByteSource source, ReadOptions options) {
    return new Reader(source, options.limit(Limit.TREE_BYTES)).read();
  }

  public static String standardLine(String standard) {
    return Reader.STANDARD + standard;
  }

  /** The lines that come before the tree. */
  public static String header(List<String> comments) {
    return Reader.HEADER
        + "1.0.0\n"
        + comments.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  private static final class Reader {
    private static final String HEADER = "#ASDF ";
    private static final String STANDARD = "#ASDF_STANDARD ";
    private static final int FIRST_READ = 16 << 10;

    private final ByteSource source;
    private final long limit;
    private byte[] bytes = new byte[0];

    Reader(ByteSource source, long limit) {
      this.source = source;
      this.limit = limit;
    }

    Preamble read() {
      int at = headerLine();
      int lines = 1;
      String standard = null;
      List<String> comments = new ArrayList<>();
      while (has(at) && !startsWith(at, BlockIndex.HEADER)) {
        if (bytes[at] == '#') {
          int end = lineEnd(at);
          String line = new String(bytes, at, end - at, StandardCharsets.UTF_8).stripTrailing();
          if (line.startsWith(STANDARD) && standard == null) {
            standard = line.substring(STANDARD.length()).strip();
          }
          comments.add(line);
          if (!has(end)) {
            throw new DamagedFileException("the file ends inside a comment line of its header");
          }
          at = end;
        } else if (BlockChain.isBlank(bytes[at])) {
          lines += bytes[at++] == '\n' ? 1 : 0;
        } else if (bytes[at] == '%' || startsWith(at, "---")) {
          int end = treeEnd(at);
          return new Preamble(standard, comments, decode(at, end, lines), lines, end);
        } else if (isMagic(at)) {
          break;
        } else {
          throw new DamagedFileException(
              "line " + (lines + 1) + " should start the tree with '%YAML 1.1', or be a block");
        }
      }
      return new Preamble(standard, comments, null, lines, at);
    }

    /** Checks the first line, and returns where the second starts. */
    private int headerLine() {
      if (!has(0)) {
        throw new DamagedFileException("the file is empty");
      }
      int start = startsWith(0, "\357\273\277") ? 3 : 0;
      String first =
          new String(
              bytes, start, Math.min(bytes.length - start, 512), StandardCharsets.ISO_8859_1);
      if (!first.startsWith(HEADER) && !HEADER.startsWith(first)) {
        throw new DamagedFileException(ForeignFormats.describe(first));
      }
      int end = first.indexOf('\n');
      if (end < 0) {
        throw new DamagedFileException("the file ends inside the header line");
      }
      String version = first.substring(HEADER.length(), end).strip();
      if (!version.equals("1.0.0")) {
        throw new UnsupportedFeatureException(
            "file format version " + version + " is not supported; only 1.0.0 is");
      }
      return start + end + 1;
    }

    /** The offset just past the line that holds only three dots. */
    private int treeEnd(int start) {
      for (int at = start; has(at); at = lineEnd(at) + 1) {
        if (bytes[at] == '.' && startsWith(at, "...")) {
          int end = at + 3;
          while (has(end) && (bytes[end] == ' ' || bytes[end] == '\r')) {
            end++;
          }
          if (!has(end) || bytes[end] == '\n') {
            end = has(end) ? end + 1 : end;
            checkLimit(end);
            return end;
          }
        } else if (bytes[at] == 0 || (bytes[at] < 0 && isMagic(at))) {
          throw new DamagedFileException("the tree has no '...' end marker before byte " + at);
        }
      }
      throw new DamagedFileException("the file ends inside the tree: there is no '...' end marker");
    }

    private int lineEnd(int start) {
      int at = start;
      while (has(at)) {
        byte[] loaded = bytes;
        for (; at < loaded.length; at++) {
          if (loaded[at] == '\n') {
            return at;
          }
        }
      }
      return at;
    }

    private boolean isMagic(int at) {
      return startsWith(at, "\323BLK");
    }

    private boolean startsWith(int at, String latin1) {
      for (int i = 0; i < latin1.length(); i++) {
        if (!has(at + i) || bytes[at + i] != (byte) latin1.charAt(i)) {
          return false;
        }
      }
      return true;
    }

    /** Whether the file has a byte at an offset. Loads it if so. */
    private boolean has(int at) {
      if (at >= bytes.length && at < source.size()) {
        checkLimit(at);
        long length = Math.min(source.size(), Math.max(FIRST_READ, 2L * at));
        int loaded = bytes.length;
        bytes = Memory.allocate(length, size -> Arrays.copyOf(bytes, size));
        source.read(loaded, ByteBuffer.wrap(bytes, loaded, bytes.length - loaded));
      }
      return at < bytes.length;
    }

    private void checkLimit(long size) {
      if (size > limit) {
        throw new LimitExceededException("the tree is too large", Limit.TREE_BYTES, limit);
      }
    }

    private String decode(int start, int end, int linesBefore) {
      return Utf8.decode(ByteBuffer.wrap(bytes, start, end - start), "the tree", linesBefore);
    }
  }
}
