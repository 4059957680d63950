package io.github.asdf4j.internal.validate;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Validation;
import io.github.asdf4j.internal.io.Cksum;
import io.github.asdf4j.internal.io.ListedChecksum;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** A folder's {@code checksums.crc32}: the output of POSIX {@code cksum} for its files. */
public final class ChecksumList {
  public static final String NAME = ListedChecksum.LIST;

  /** One line of a list. */
  public record Entry(long crc, long size, String name) {}

  private ChecksumList() {}

  /** The lines of a list. */
  public static List<Entry> entries(Path list) {
    return entries(Location.of(list));
  }

  /** The lines of a list. */
  public static List<Entry> entries(Location list) {
    return read(list, "");
  }

  /** The names in a list. */
  static List<String> names(Path list) {
    return entries(list).stream().map(Entry::name).toList();
  }

  /** Checks a file of any format against the list beside it. */
  static Validation validate(Path file) {
    Findings findings = new Findings(file.toString());
    check(Location.of(file), findings);
    return findings.result();
  }

  static void check(Location file, Findings findings) {
    if (file.parent().isEmpty()
        || file.path().filter(path -> !Files.isRegularFile(path)).isPresent()) {
      return;
    }
    Location list = file.sibling(NAME);
    if (!list.exists()) {
      return;
    }
    String name = file.fileName();
    try {
      List<Entry> entries = read(list, name).stream().filter(e -> e.name.equals(name)).toList();
      if (entries.isEmpty()) {
        findings.warning("", NAME + " does not list this file");
      } else {
        compare(file, entries, findings);
      }
    } catch (AsdfException e) {
      findings.problem("", e);
    }
  }

  private static void compare(Location file, List<Entry> entries, Findings findings) {
    try (ByteSource source = file.open()) {
      long crc = Cksum.of(source);
      for (Entry entry : entries) {
        if (entry.size != source.size()) {
          findings.problem(
              "", NAME + " lists " + entry.size + " bytes, but the file has " + source.size());
        } else if (entry.crc != crc) {
          findings.problem("", NAME + " lists the CRC " + entry.crc + ", but the file has " + crc);
        }
      }
    }
  }

  /** The entries whose names have some ending. */
  private static List<Entry> read(Location list, String ending) {
    String text;
    try (ByteSource source = list.open()) {
      if (source.size() > ListedChecksum.MAX_LIST_BYTES) {
        throw new DamagedFileException(list + ": it is too large for a list of checksums");
      }
      text = StandardCharsets.UTF_8.decode(source.read(0, (int) source.size())).toString();
    }
    List<Entry> entries = new ArrayList<>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      if (line.endsWith(ending) && !line.isBlank()) {
        Matcher parts = ListedChecksum.LINE.matcher(line);
        if (!parts.matches()) {
          throw new DamagedFileException(list + ": line " + number + " is not 'CRC SIZE NAME'");
        }
        entries.add(
            new Entry(
                Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)), parts.group(3)));
      }
    }
    return entries;
  }
}
