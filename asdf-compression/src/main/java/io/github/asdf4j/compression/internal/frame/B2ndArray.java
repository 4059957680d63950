package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A frame whose chunks are the tiles of an array. Opening reads only its header and index. */
public final class B2ndArray {
  private final B2ndMetalayer metalayer;
  private final int itemSize;
  private final Pieces pieces;

  private B2ndArray(B2ndMetalayer metalayer, int itemSize, Pieces pieces) {
    this.metalayer = metalayer;
    this.itemSize = itemSize;
    this.pieces = pieces;
  }

  public static B2ndArray open(ByteSource file) {
    Frame frame = new Frame(file);
    B2ndMetalayer metalayer = frame.array();
    Set<String> layers = Metalayers.inHeader(file.range(0, frame.header().length()));
    if (layers.contains("LazyArray") || layers.contains("proxy-source")) {
      throw new UnsupportedFeatureException(
          "this Blosc2 file holds "
              + (layers.contains("LazyArray") ? "a formula (LazyArray)" : "the cache of a Proxy")
              + ", not an array's values; in Python, save blosc2.open(path)[...] as an array");
    } else if (metalayer == null) {
      throw new UnsupportedFeatureException(
          "this Blosc2 frame is not an array: it has no b2nd metalayer");
    } else if (Arrays.stream(metalayer.shape()).anyMatch(length -> length == 0)) {
      Pieces none = Pieces.plain(ByteSource.of(file.name(), ByteBuffer.allocate(0)));
      return new B2ndArray(metalayer, frame.header().typeSize(), none);
    }
    try {
      B2ndLayout layout = layout(metalayer, frame.header());
      return new B2ndArray(metalayer, layout.itemSize(), new B2ndPieces(frame, layout));
    } catch (ArithmeticException e) {
      throw B2ndMetalayer.damage("its shapes are too large");
    }
  }

  private static B2ndLayout layout(B2ndMetalayer array, FrameHeader header) {
    if (LongStream.concat(Arrays.stream(array.chunk()), Arrays.stream(array.block()))
        .anyMatch(side -> side == 0)) {
      throw B2ndMetalayer.damage("a chunk or block has a side of 0");
    }
    B2ndLayout layout =
        new B2ndLayout(array.shape(), array.chunk(), array.block(), header.typeSize());
    int ratio = header.chunkSize() / layout.chunkBytes();
    if (header.typeSize() == 1 && ratio > 255) {
      // python-blosc2 4.1 gives the frame the type size of its chunks, which is 1 for wide items.
      layout = new B2ndLayout(array.shape(), array.chunk(), array.block(), ratio);
    }
    if (layout.chunkBytes() != header.chunkSize() || layout.frameBytes() != header.size()) {
      throw B2ndMetalayer.damage(
          "its shapes need "
              + layout.frameBytes()
              + " bytes in chunks of "
              + layout.chunkBytes()
              + ", but its frame has "
              + header.size()
              + " in chunks of "
              + header.chunkSize());
    }
    return layout;
  }

  /** The names of a file's attributes: its vlmeta, and the metalayers that a user added. */
  public static List<String> attributeNames(ByteSource file) {
    FrameHeader header = FrameHeader.read(file);
    return Stream.concat(
            Metalayers.inHeader(file.range(0, header.length())).stream()
                .filter(
                    name ->
                        !name.equals(B2ndMetalayer.NAME) && !name.equals(B2ndMetalayer.OLD_NAME)),
            Metalayers.inTrailer(file.range(0, header.frameLength())).stream())
        .map(Damage::printable)
        .toList();
  }

  public long[] shape() {
    return metalayer.shape().clone();
  }

  /** NumPy's text for an item. It may be empty, or disagree with {@link #itemSize}. */
  public String dtype() {
    return metalayer.dtype();
  }

  public int itemSize() {
    return itemSize;
  }

  /** The items in C order, one piece for each Blosc block. */
  public Pieces pieces() {
    return pieces;
  }
}
