package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.compression.internal.blosc.BloscSettings.Shuffle;
import io.github.asdf4j.compression.internal.zstd.ZstdDictionaries;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Encodes one chunk, whole or in runs of blocks that are independent. For many threads. */
public final class ChunkEncoder {
  // Below this, c-blosc stores too.
  private static final int MIN_COMPRESSED_BYTES = 128;
  private static final int LAST_SPLIT_ZSTD_LEVEL = 5;
  private static final int MAX_SAMPLE_BYTES = 4 << 20;
  private static final int BYTES_PER_DICTIONARY_BYTE = 50;
  private static final byte RUN_MARK = 1;
  private static final byte[] NO_DICTIONARY = {};

  private enum Keys {
    PLAIN
  }

  private final Compressor compressor;
  private final int clevel;
  private final boolean wantsDictionary;
  private final ChunkHeader header;

  /**
   * For a Blosc1 chunk of some plain size.
   *
   * @param dataTypeSize the width to shuffle by, unless the settings have one
   */
  public ChunkEncoder(BloscSettings settings, int dataTypeSize, int size) {
    this.compressor = Compressor.named(settings.cname());
    this.clevel = settings.clevel();
    this.wantsDictionary = false;
    int typeSize = settings.typeSizeFor(dataTypeSize);
    // As in c-blosc, zstd gets whole blocks. Without a shuffle, splitting could only lose matches.
    boolean split = compressor != Compressor.ZSTD && settings.shuffle() != Shuffle.NONE;
    this.header =
        ChunkHeader.blosc1(
            compressor.format,
            settings.shuffle(),
            split,
            typeSize,
            size,
            settings.blockSizeFor(typeSize, size));
  }

  /** For a Blosc2 chunk. */
  public ChunkEncoder(Blosc2Settings settings, int dataTypeSize, int size) {
    this(settings, dataTypeSize, size, settings.blockSizeFor(dataTypeSize, size));
  }

  /** For a Blosc2 chunk in blocks of exactly some size, whatever the settings say. */
  public ChunkEncoder(Blosc2Settings settings, int dataTypeSize, int size, int exactBlockSize) {
    this.compressor = Compressor.named(settings.cname());
    this.clevel = settings.clevel();
    this.wantsDictionary = settings.dictionary();
    int typeSize = settings.typeSizeFor(dataTypeSize);
    int blockSize = Math.max(1, Math.min(size, exactBlockSize));
    List<Filter> filters = settings.filtersFor(typeSize, size, blockSize);
    // Each row of a byte shuffle is a stream, so noise is copied and a constant row costs nothing.
    boolean split =
        filters.stream().anyMatch(filter -> filter.id() == Filter.SHUFFLE)
            && (compressor != Compressor.ZSTD || clevel <= LAST_SPLIT_ZSTD_LEVEL);
    this.header = ChunkHeader.blosc2(compressor, filters, split, typeSize, size, blockSize);
  }

  /** The header of a Blosc2 chunk whose plain bytes follow as they are. */
  public static ByteBuffer storedHeader(int typeSize, int size) {
    ChunkHeader header =
        ChunkHeader.blosc2(Compressor.BLOSCLZ, List.of(), false, typeSize, size, size);
    return ByteBuffer.wrap(header.asStored().bytes());
  }

  /** The chunk's header, which does not have its length yet. */
  ChunkHeader header() {
    return header;
  }

  /** Whether the plain bytes are to follow the header as they are. */
  boolean stores() {
    return clevel == 0;
  }

  /** Whether blocks depend on other blocks, so that only {@link #whole} can encode them. */
  boolean needsWhole() {
    return wantsDictionary || header.extension().filters().contains(new Filter(Filter.DELTA, 0));
  }

  /**
   * Encodes the remaining bytes of a heap or direct buffer as the whole chunk, and leaves its
   * position alone. The chunk lies in the scratch until the next call. Neither an earlier chunk nor
   * the scratch's buffer under a key of {@code Buffers} can be the input.
   */
  public ByteBuffer whole(ByteBuffer bytes, Scratch scratch) {
    int size = bytes.remaining();
    if (size > Integer.MAX_VALUE - header.headerBytes()) {
      throw new LimitExceededException(size + " bytes do not fit a Blosc chunk");
    } else if (!stores() && size >= MIN_COMPRESSED_BYTES) {
      ByteBuffer plain =
          bytes.isDirect()
              ? bytes.slice().order(ByteOrder.LITTLE_ENDIAN)
              : scratch.direct(Keys.PLAIN, size).put(bytes.slice()).flip();
      ByteBuffer chunk =
          header.isBlosc2() && SpecialValue.repeats(plain, header.typeSize())
              ? special(plain, scratch)
              : blocks(plain, scratch);
      if (chunk.limit() - header.headerBytes() < size) {
        return chunk;
      }
    }
    return scratch
        .direct(ChunkEncoder.class, (long) header.headerBytes() + size)
        .put(header.asStored().bytes())
        .put(bytes.slice())
        .flip();
  }

  private ByteBuffer special(ByteBuffer plain, Scratch scratch) {
    ByteBuffer value = plain.slice(0, header.typeSize());
    boolean zeros = value.get(0) == 0 && SpecialValue.repeats(value, 1);
    int length = header.headerBytes() + (zeros ? 0 : value.limit());
    Extension extension =
        header.extension().withSpecial(zeros ? SpecialValue.ZEROS : SpecialValue.REPEATED);
    ByteBuffer chunk = scratch.direct(ChunkEncoder.class, length);
    chunk.put(header.with(extension).withLength(length).bytes());
    return chunk.put(value.limit(chunk.remaining())).flip();
  }

  private ByteBuffer blocks(ByteBuffer plain, Scratch scratch) {
    byte[] dictionary = wantsDictionary ? train(plain, scratch) : NO_DICTIONARY;
    ByteBuffer chunk = encode(plain, dictionary, scratch);
    ChunkHeader used =
        dictionary.length > 0 ? header.with(header.extension().withDictionary()) : header;
    return chunk.put(0, used.withLength(chunk.limit()).bytes());
  }

  /** Learns from the first blocks, as the codec will see them. */
  private byte[] train(ByteBuffer plain, Scratch scratch) {
    ByteBuffer samples =
        scratch.heap(ChunkEncoder.class, Math.min(plain.limit(), MAX_SAMPLE_BYTES));
    while (samples.hasRemaining()) {
      ByteBuffer coded = FilterEncoder.apply(header, plain, samples.position(), scratch);
      samples.put(coded.slice(0, Math.min(coded.limit(), samples.remaining())));
    }
    return ZstdDictionaries.train(
        samples.flip(),
        Math.min(BlockTable.MAX_DICTIONARY_BYTES, plain.limit() / BYTES_PER_DICTIONARY_BYTE));
  }

  /**
   * Encodes a run of blocks. The result holds room for a header, the start of each block in that
   * buffer, and the blocks: a whole chunk, if the run is all of it and the header is filled in.
   *
   * @param plain a direct buffer whose bytes from 0 start a block, and end one
   */
  ByteBuffer encode(ByteBuffer plain, Scratch scratch) {
    return encode(plain, NO_DICTIONARY, scratch);
  }

  private ByteBuffer encode(ByteBuffer plain, byte[] dictionary, Scratch scratch) {
    int size = plain.limit();
    int blockSize = header.blockSize();
    int blocks = (size - 1) / blockSize + 1;
    long lengths = ((long) blocks * header.streams(blockSize) + 1) * Integer.BYTES;
    long room = lengths + dictionary.length + size + Compressor.slack(blockSize);
    ByteBuffer run = scratch.direct(ChunkEncoder.class, header.startOffset(blocks) + room);
    run.position((int) header.startOffset(blocks));
    if (dictionary.length > 0) {
      run.putInt(dictionary.length).put(dictionary);
    }
    for (int block = 0; block < blocks; block++) {
      run.putInt((int) header.startOffset(block), run.position());
      ByteBuffer coded = FilterEncoder.apply(header, plain, block * blockSize, scratch);
      int streamBytes = coded.limit() / header.streams(coded.limit());
      for (int at = 0; at < coded.limit(); at += streamBytes) {
        putStream(coded.slice(at, streamBytes), dictionary, run, scratch);
      }
    }
    return run.flip();
  }

  /** A reader takes a stream that is as long as its plain bytes for those bytes. */
  private void putStream(ByteBuffer stream, byte[] dictionary, ByteBuffer run, Scratch scratch) {
    if (header.isBlosc2() && SpecialValue.repeats(stream, 1)) {
      run.putInt(-(stream.get(0) & 0xFF));
      if (stream.get(0) != 0) {
        run.put(RUN_MARK);
      }
      return;
    }
    int start = run.position() + Integer.BYTES;
    run.position(start);
    int length = compressor.encode(stream, run, clevel, dictionary, scratch);
    if (length >= stream.limit()) {
      length = stream.limit();
      run.put(start, stream, 0, length);
    }
    run.putInt(start - Integer.BYTES, length).position(start + length);
  }
}
