package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.blosc.BloscSettings;
import io.github.asdf4j.compression.internal.blosc.ChunkEncoder;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.PieceEncoding;
import io.github.asdf4j.spi.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleConsumer;

/** Writes an array as a {@code .b2nd} file: in parallel, in bounded memory, whole or not at all. */
public final class B2ndWriter {
  private static final int MAX_CHUNK_BYTES = 1 << 30;
  private static final byte[] ZEROS = new byte[8 << 10];

  private final NdArray array;
  private final Blosc2Settings settings;
  private final B2ndMetalayer metalayer;
  private final B2ndLayout layout;

  /**
   * Plans a file, and refuses what it cannot hold.
   *
   * @param dtype NumPy's text for the array's datatype, little-endian
   * @param choice the codec, and the last axes of a chunk if it has a tile
   */
  public B2ndWriter(NdArray array, String dtype, CodecChoice choice) {
    this.array = array;
    this.settings = settings(choice);
    long[] shape = array.shape();
    int itemSize = array.datatype().size();
    if (shape.length > B2ndMetalayer.MAX_RANK) {
      throw new MismatchException(
          "a .b2nd file holds at most " + B2ndMetalayer.MAX_RANK + " axes, not " + shape.length);
    } else if (itemSize == 0) {
      throw new MismatchException("a .b2nd file cannot hold elements of no bytes");
    } else if (!settings.suits(array.datatype())) {
      throw new MismatchException(
          "the lossy filter of blosc2 does not suit data of type " + array.datatype());
    }
    long[] tile = choice.tile();
    long[] chunk =
        tile.length == 0 ? rows(shape, settings.chunkSize() / itemSize) : tiled(shape, tile);
    if (Arrays.stream(chunk).asDoubleStream().reduce(itemSize, (a, b) -> a * b) > MAX_CHUNK_BYTES) {
      throw new LimitExceededException("a chunk can have at most 1 GiB; choose a smaller tile");
    }
    boolean small = tile.length > 0 && choice.text("blocksize").isEmpty();
    long[] block =
        rows(chunk, (small ? BloscSettings.TILE_BLOCK_SIZE : settings.blockSize()) / itemSize);
    if (tile.length == 0) {
      // Chunks of whole blocks need no padding inside the array.
      Arrays.setAll(chunk, axis -> B2ndLayout.parts(chunk[axis], block[axis]) * block[axis]);
    }
    this.metalayer = new B2ndMetalayer(shape, chunk, block, dtype);
    this.layout = new B2ndLayout(shape, chunk, block, itemSize);
  }

  private static Blosc2Settings settings(CodecChoice choice) {
    if (!choice.name().equals(Blosc2Settings.NAME)) {
      throw new IllegalArgumentException(
          "a .b2nd file takes only the codec blosc2, not " + choice.name());
    } else if (choice.text("typesize").isPresent()) {
      throw new IllegalArgumentException("in a .b2nd file the typesize is always the element's");
    } else if (choice.text("chunksize").isPresent() && choice.tile().length > 0) {
      throw new IllegalArgumentException("give a tile or a chunksize, not both");
    }
    return Blosc2Settings.parse(choice);
  }

  /** Runs of whole rows with at most so many elements, cut evenly so that little is padding. */
  private static long[] rows(long[] shape, long elements) {
    long[] sides = new long[shape.length];
    long room = Math.max(1, elements);
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      long length = Math.max(1, shape[axis]);
      sides[axis] = B2ndLayout.parts(length, B2ndLayout.parts(length, room));
      room = sides[axis] == length ? room / length : 1;
    }
    return sides;
  }

  private static long[] tiled(long[] shape, long[] tile) {
    int first = shape.length - tile.length;
    if (first < 0) {
      throw new IllegalArgumentException(
          "the tile has " + tile.length + " axes, but the array has " + shape.length);
    }
    long[] sides = new long[shape.length];
    Arrays.setAll(
        sides, axis -> axis < first ? 1 : Math.max(1, Math.min(shape[axis], tile[axis - first])));
    return sides;
  }

  /**
   * Writes the file.
   *
   * @param options the threads and limits
   */
  public void write(Path target, boolean replace, ReadOptions options, DoubleConsumer progress) {
    try (AtomicOutput output = AtomicOutput.create(target, replace)) {
      FileChannel channel = output.channel();
      FrameWriter frame =
          new FrameWriter(
              bytes -> put(channel, bytes, target),
              layout.frameBytes(),
              layout.chunkBytes(),
              Metalayers.one(B2ndMetalayer.NAME, metalayer.bytes()));
      if (array.size() > 0) {
        PieceEncoding.run(
            array,
            layout.chunkGrid(),
            options,
            this::encode,
            (piece, plain, encoded) -> {
              frame.append(encoded);
              progress.accept((piece + 1.0) * layout.chunkBytes() / (double) layout.frameBytes());
            });
      }
      ByteBuffer header = frame.finish(settings, layout.itemSize(), layout.blockBytes());
      put(channel.position(0), header, target);
      output.commit();
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
  }

  private ByteBuffer encode(long chunk, ByteBuffer plain, Scratch scratch) {
    ByteBuffer blocks = scratch.direct(B2ndWriter.class, layout.chunkBytes());
    while (plain.limit() < blocks.limit() && blocks.hasRemaining()) {
      blocks.put(ZEROS, 0, Math.min(ZEROS.length, blocks.remaining()));
    }
    layout.rowsOfChunk(chunk, (padded, packed, bytes) -> blocks.put(padded, plain, packed, bytes));
    return new ChunkEncoder(settings, layout.itemSize(), layout.chunkBytes(), layout.blockBytes())
        .whole(blocks.rewind(), scratch);
  }

  private static void put(FileChannel channel, ByteBuffer bytes, Path target) {
    try {
      LocalFiles.writeFully(channel, bytes);
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
  }
}
