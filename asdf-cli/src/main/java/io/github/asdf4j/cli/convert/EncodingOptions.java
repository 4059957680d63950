package io.github.asdf4j.cli.convert;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Commas;
import io.github.asdf4j.cli.shell.Syntax;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.format.AsdfChoices;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.registry.SourceBlocks;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options that say how an ASDF file is stored. */
public final class EncodingOptions {
  public static final String DIALECT_HELP =
      "Write Blosc blocks as another reader expects them: abacus, asdf-compression or asdf-cxx.";

  private static final String NCDX = "ncdx";
  private static final List<String> STORAGES = List.of("internal", "inline", "external", "zarr");

  /** Both a key and a codec may hold an equals sign; the one that counts comes before a name. */
  private static final Pattern WITH_POINTER =
      Pattern.compile("(?s)(/.*?|[^:=\\[{]+)=(\\w+(?::.*)?|[\\[{].*)");

  private final Argument<List<String>> codecs;
  private final Argument<String> dialect;
  private final Argument<String> tile;
  private final Argument<String> storage;
  private final Argument<String> standard;
  private final Argument<Integer> zarrFormat;
  private final Argument<Boolean> noChecksums;

  EncodingOptions(Syntax syntax) {
    codecs =
        syntax.repeatedOption(
            "--codec",
            "[POINTER=]CODEC",
            "Compress all arrays, or those at or below POINTER, with none, zlib, bzip2, lz4, lz4f, zstd, blosc, blosc2, zfp or a numcodecs list in JSON. Settings follow as in zlib:level=9. Repeatable. Default: keep each block as it is.");
    dialect =
        syntax.option(
            "--dialect",
            "NAME",
            String.class,
            DIALECT_HELP
                + " Default: abacus for an Abacus file without --tile, and otherwise ncdx.");
    tile =
        syntax.option(
            "--tile",
            "SHAPE",
            String.class,
            "Store arrays in tiles such as 256,256, so that a part can be read alone.");
    storage =
        syntax.option(
            "--storage",
            "KIND",
            String.class,
            "Where arrays go: " + String.join(", ", STORAGES) + ".");
    standard =
        syntax.option(
            "--standard",
            "VERSION",
            String.class,
            "The version of the ASDF standard for a new file, such as 1.5.0. Default: the input's, or 1.6.0.");
    zarrFormat =
        syntax.option(
            "--zarr-format",
            "N",
            Integer.class,
            "The version of a .zarr output: 2 or 3. Default: 3.");
    noChecksums = syntax.flag("--no-checksums", "Give new blocks no MD5 checksum.");
  }

  AsdfChoices choices(ReadOptions reading, boolean verifyCopies) {
    return choices(reading, verifyCopies, codecsByPointer(), dialect.orNull());
  }

  /**
   * The choices for rewriting one input. A file that Abacus's readers open stays so, if it can.
   *
   * @param mayLack told of each pointer of a codec that the input lacks; null if that is a mistake
   */
  AsdfChoices choicesFor(
      Input input, ReadOptions reading, boolean verifyCopies, @Nullable Consumer<String> mayLack) {
    Map<String, String> chosen = codecsByPointer();
    for (String pointer : List.copyOf(chosen.keySet())) {
      if (mayLack != null && input.root().node().find(pointer).isEmpty()) {
        mayLack.accept(pointer);
        chosen.remove(pointer);
      }
    }
    boolean staysAbacus =
        dialect.orNull() == null
            && tile.orNull() == null
            && storage() != ArrayStorage.ZARR
            && SourceBlocks.suitAbacus(input, chosen.values());
    return choices(
        reading, verifyCopies, chosen, staysAbacus ? SourceBlocks.ABACUS : dialect.orNull());
  }

  /** Refuses a codec that no file could be written with. */
  void requireKnownCodecs() {
    codecsByPointer().values().forEach(AsdfChoices::encoder);
  }

  private AsdfChoices choices(
      ReadOptions reading,
      boolean verifyCopies,
      Map<String, String> chosen,
      @Nullable String dialectName) {
    WriteOptions options =
        WriteOptions.defaults().withVerify(reading.verify()).withChecksums(!noChecksums.get());
    for (Map.Entry<String, String> codec : chosen.entrySet()) {
      options = options.withCodec(codec.getKey(), codec.getValue());
    }
    // Without a codec, a dialect or a tile would ask for Blosc everywhere.
    boolean encodes = !chosen.isEmpty() || codecs.get().isEmpty();
    if (encodes && dialectName != null) {
      options =
          !dialectName.equalsIgnoreCase(NCDX)
              ? options.withDialect(dialectName)
              : chosen.isEmpty() ? options.withCodec("blosc") : options;
    }
    if (encodes && tile.orNull() != null) {
      options = options.withTile(tileShape(tile.get()));
    }
    List<Long> sides =
        tile.orNull() == null ? List.of() : Arrays.stream(tileShape(tile.get())).boxed().toList();
    return new AsdfChoices(
        options, storage(), standard.orNull(), chosen, sides, verifyCopies, zarrFormat());
  }

  boolean isExternal() {
    return storage() == ArrayStorage.EXTERNAL;
  }

  private int zarrFormat() {
    int format = Objects.requireNonNullElse(zarrFormat.orNull(), 3);
    if (format != 2 && format != 3) {
      throw new IllegalArgumentException("--zarr-format must be 2 or 3, not " + format);
    }
    return format;
  }

  private Map<String, String> codecsByPointer() {
    Map<String, String> chosen = new LinkedHashMap<>();
    for (String codec : codecs.get()) {
      Matcher parts = WITH_POINTER.matcher(codec);
      boolean pointed = parts.matches();
      String pointer =
          pointed && !parts.group(1).equals("/") ? Command.pointer(parts.group(1)) : "";
      // Those who read the choice later do not know the dialect that makes a label a codec.
      String text = pointed ? parts.group(2) : codec;
      if (dialect.orNull() != null) {
        text = text.replaceFirst("(?i)^blsc", "blosc").replaceFirst("(?i)^bls2", "blosc2");
      }
      if (chosen.put(pointer, text) != null) {
        throw new IllegalArgumentException(
            "--codec is given twice for " + (pointer.isEmpty() ? "all arrays" : pointer));
      }
    }
    return chosen;
  }

  static long[] tileShape(String text) {
    try {
      return Commas.items(List.of(text.replaceAll("[xX\u00d7]", ","))).stream()
          .mapToLong(Long::parseLong)
          .toArray();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("--tile " + text + " is not a shape such as 256,256", e);
    }
  }

  private @Nullable ArrayStorage storage() {
    if (storage.orNull() == null) {
      return null;
    }
    String name = storage.get().toLowerCase(Locale.ROOT);
    if (!STORAGES.contains(name)) {
      throw new IllegalArgumentException(
          "there is no storage '" + name + "'; there are " + String.join(", ", STORAGES));
    } else if (name.equals("inline")
        && (!codecs.get().isEmpty() || dialect.orNull() != null || tile.orNull() != null)) {
      throw new IllegalArgumentException("inline arrays have no codec, dialect or tile");
    } else if (name.equals("zarr") && dialect.orNull() != null) {
      throw new IllegalArgumentException("Zarr arrays have no dialect");
    }
    return ArrayStorage.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
