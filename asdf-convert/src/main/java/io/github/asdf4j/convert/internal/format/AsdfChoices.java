package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.internal.layout.BlockCodecs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose for the storage of an output.
 *
 * @param options codecs, dialect, tile, checksums and verifying, for an ASDF output
 * @param storage the storage, if one was asked for
 * @param standard the standard, if one was asked for
 * @param codecs the codecs again, by pointer, for other formats
 * @param tile the tile again; empty if none was asked for
 * @param verifyCopies whether blocks are checked although they are only copied
 * @param zarrFormat 2 or 3
 */
public record AsdfChoices(
    WriteOptions options,
    @Nullable ArrayStorage storage,
    @Nullable String standard,
    Map<String, String> codecs,
    List<Long> tile,
    boolean verifyCopies,
    int zarrFormat) {

  public long[] tileShape() {
    return tile.stream().mapToLong(Long::longValue).toArray();
  }

  /** The codec and tile for an output that holds only the array at a pointer. */
  public CodecChoice codecFor(String pointer, String fallback) {
    for (String chosen : codecs.keySet()) {
      if (!(pointer + "/").startsWith(chosen + "/")) {
        throw new IllegalArgumentException(
            "--codec names " + chosen + ", but the array to write is " + pointer);
      }
    }
    String codec =
        codecs.entrySet().stream()
            .max(Comparator.comparingInt(entry -> entry.getKey().length()))
            .map(Map.Entry::getValue)
            .orElse(fallback);
    return new CodecChoice(codec, null, tileShape());
  }

  public static boolean isLossy(Map<String, String> codecs) {
    return codecs.values().stream().anyMatch(codec -> encoder(codec).isLossy());
  }

  public static BlockEncoder encoder(String codec) {
    // "none" has an encoder of its own only with a tile.
    CodecChoice choice = new CodecChoice(codec, null);
    return BlockCodecs.encoder(
        choice.name().equals("none") ? new CodecChoice(codec, null, 1) : choice);
  }
}
