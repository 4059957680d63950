package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.internal.plugin.CodecChoice;
import java.util.Locale;

/**
 * How Blosc chunks are written.
 *
 * @param cname the inner codec, such as {@code zstd}
 * @param clevel from 0, which stores, to 9
 * @param typeSize the width to shuffle by; 0 for the data's
 * @param blockSize the most plain bytes in a block; 0 for the default
 * @param chunkSize the most plain bytes in a chunk, where the container has several; 0 for the
 *     default
 */
public record BloscSettings(
    String cname, int clevel, Shuffle shuffle, int typeSize, int blockSize, int chunkSize) {
  /** The name of the codec. */
  public static final String NAME = "blosc";

  /** Tiles are for cutouts, which decode whole blocks: small ones skip most of a tile. */
  public static final int TILE_BLOCK_SIZE = 64 << 10;

  /** The same on every machine, so that the bytes are too. */
  static final int DEFAULT_BLOCK_SIZE = 512 << 10;

  /** What abacusutils writes. */
  private static final int DEFAULT_CHUNK_SIZE = 4 << 20;

  static final int MAX_CLEVEL = 9;
  static final int MAX_TYPE_SIZE = 255;
  static final int MIN_SIZE = 128;
  static final int MAX_SIZE = 256 << 20;

  /** How the bytes of a block are reordered before they are compressed. */
  public enum Shuffle {
    NONE,
    BYTE,
    BIT
  }

  /** Fills in the default sizes, and refuses what cannot be written. */
  public BloscSettings {
    Compressor.check(NAME, cname);
    if (clevel < 0 || clevel > MAX_CLEVEL) {
      throw new IllegalArgumentException("the clevel of blosc must be 0 to 9, not " + clevel);
    } else if (typeSize < 0 || blockSize < 0 || chunkSize < 0) {
      throw new IllegalArgumentException("a size of blosc cannot be negative");
    }
    blockSize = blockSize == 0 ? DEFAULT_BLOCK_SIZE : Math.max(MIN_SIZE, blockSize);
    chunkSize = chunkSize == 0 ? Math.max(DEFAULT_CHUNK_SIZE, blockSize) : chunkSize;
  }

  /** Reads the options of the codec {@code blosc}. */
  public static BloscSettings parse(CodecChoice choice) {
    choice.allowOnly("cname", "clevel", "shuffle", "typesize", "blocksize", "chunksize");
    return new BloscSettings(
        choice.text("cname").orElse("zstd"),
        choice.integer("clevel", 1, 0, MAX_CLEVEL),
        Shuffle.valueOf(choice.word("shuffle", "byte", "bit", "none").toUpperCase(Locale.ROOT)),
        choice.integer("typesize", 0, 1, MAX_TYPE_SIZE),
        choice.integer("blocksize", 0, MIN_SIZE, MAX_SIZE),
        choice.integer("chunksize", 0, MIN_SIZE, MAX_SIZE));
  }

  /** The type size that a chunk gets. */
  public int typeSizeFor(int dataTypeSize) {
    return storable(typeSize > 0 ? typeSize : dataTypeSize);
  }

  /** A header has one byte for the type size, so wider types count as 1. */
  static int storable(int width) {
    return width >= 1 && width <= MAX_TYPE_SIZE ? width : 1;
  }

  /** The plain bytes of a full chunk: whole blocks, so that only the last chunk has a short one. */
  public int chunkSizeFor(int dataTypeSize) {
    int unit = unit(typeSizeFor(dataTypeSize));
    int block = Math.max(unit, Math.min(blockSize, chunkSize) / unit * unit);
    return Math.max(block, chunkSize / block * block);
  }

  /** The plain bytes of a full block in a chunk of some size. */
  int blockSizeFor(int width, int size) {
    int unit = unit(width);
    if (size < unit) {
      return Math.max(1, size);
    }
    int block = Math.max(unit, Math.min(blockSize, size) / unit * unit);
    if (shuffle == Shuffle.BIT && size / width % Byte.SIZE != 0) {
      // The last block will not be shuffled, so the others share its bytes and leave it tiny.
      int blocks = (size / unit * unit - 1) / block + 1;
      block = size / blocks / unit * unit;
    }
    return block;
  }

  /** Blosc1 shuffles the bits of a block only if its elements come in eights. */
  private int unit(int width) {
    return shuffle == Shuffle.BIT ? width * Byte.SIZE : width;
  }
}
