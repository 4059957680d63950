package io.github.asdf4j;

import io.github.asdf4j.internal.write.WriteSettings;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * How a file is written. Immutable.
 *
 * <p>A choice made for a pointer holds for the arrays at or below it, and the longest pointer wins.
 */
public final class WriteOptions {
  private static final WriteOptions DEFAULTS = new WriteOptions(new WriteSettings());

  final WriteSettings settings;

  private WriteOptions(WriteSettings settings) {
    this.settings = settings;
  }

  /** Keeps each block as it is, leaves new arrays uncompressed, and uses every processor. */
  public static WriteOptions defaults() {
    return DEFAULTS;
  }

  private WriteOptions with(Consumer<WriteSettings> change) {
    WriteSettings changed = settings.copy();
    change.accept(changed);
    return new WriteOptions(changed);
  }

  /**
   * Encodes every block anew, with a codec such as {@code zlib:level=6} or {@code
   * blosc:cname=zstd,shuffle=bit}. A lossy codec touches only floating-point arrays. Writing throws
   * an {@link IllegalArgumentException} that lists the choices if a name or option is wrong.
   */
  public WriteOptions withCodec(String codec) {
    return withCodec("", codec);
  }

  /** Chooses a codec for some arrays. A lossy one touches integers only by their own pointer. */
  public WriteOptions withCodec(String pointer, String codec) {
    return with(changed -> changed.codecs.put(pointer, codec));
  }

  /**
   * Writes Blosc blocks for another library, in place of {@code ncdx}: {@code abacus}, {@code
   * asdf-compression} or {@code asdf-cxx}.
   */
  public WriteOptions withDialect(String dialect) {
    return with(changed -> changed.dialect = dialect.toLowerCase(Locale.ROOT));
  }

  /** Cuts arrays into tiles of this shape, on their last axes, under the label {@code ncdx}. */
  public WriteOptions withTile(long... shape) {
    if (shape.length == 0 || Arrays.stream(shape).anyMatch(length -> length < 1)) {
      throw new IllegalArgumentException(
          "a tile needs lengths of 1 or more, not " + Arrays.toString(shape));
    }
    return with(changed -> changed.tile = shape.clone());
  }

  /** Stores every array in one way. By default inline arrays stay so, and the rest go in blocks. */
  public WriteOptions withStorage(ArrayStorage storage) {
    return withStorage("", storage);
  }

  /** Chooses the storage of some arrays. */
  public WriteOptions withStorage(String pointer, ArrayStorage storage) {
    return with(changed -> changed.storages.put(pointer, storage));
  }

  /** Sets the standard of a new file; the default is 1.6.0. A rewritten file keeps its own. */
  public WriteOptions withStandard(String version) {
    if (!version.matches("1\\.[0-6]\\.0")) {
      throw new IllegalArgumentException("the standard must be 1.0.0 to 1.6.0, not " + version);
    }
    return with(changed -> changed.standard = version);
  }

  /** Sets whether new blocks get an MD5 checksum, as by default. Copied blocks keep theirs. */
  public WriteOptions withChecksums(boolean checksums) {
    return with(changed -> changed.checksums = checksums);
  }

  /** Sets whether a block's MD5 is checked before its data is encoded anew, as by default. */
  public WriteOptions withVerify(boolean verify) {
    return with(changed -> changed.verify = verify);
  }

  /** Sets whether an existing file may be replaced, as by default. */
  public WriteOptions withReplace(boolean replace) {
    return with(changed -> changed.replace = replace);
  }

  /** Sets how many threads encode. The bytes written do not depend on it. */
  public WriteOptions withThreads(int threads) {
    ReadOptions pieces = settings.pieces.withThreads(threads);
    return with(changed -> changed.pieces = pieces);
  }

  /** Reports the share of the work that is done, from 0 to 1, on the caller's thread. */
  public WriteOptions withProgress(DoubleConsumer listener) {
    return with(changed -> changed.progress = listener);
  }
}
