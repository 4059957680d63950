package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.numcodecs.DecoderChain;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds inner chunks in shards. It keeps the indices that were used last. */
final class Shards {
  private static final long KEPT_BYTES = 32 << 20;
  private static final int ENTRY_OVERHEAD = 512;
  private static final long MISSING = -1;

  private final Layout layout;
  private final Layout.Shard shard;
  private final DecoderChain outerChain;
  private final DecoderChain indexChain;
  private final ChunkFormat indexFormat;
  private final long[] indexStrides;
  private final long storedIndexSize;
  private final @Nullable Shards nested;

  /** A bound on a shard's size before any codecs that work on the whole of it. */
  private final long largest;

  private final Map<List<Long>, Opened> kept = new LinkedHashMap<>(16, 0.75f, true);
  private long keptBytes;

  /** A shard's index, and its content if that had to be decoded. */
  private record Opened(ByteBuffer index, @Nullable ByteSource decoded) {
    long size() {
      return ENTRY_OVERHEAD + (long) index.capacity() + (decoded == null ? 0 : decoded.size());
    }
  }

  Shards(Layout layout, ChunkFormat innermost) {
    this.layout = layout;
    this.shard = Objects.requireNonNull(layout.shard());
    this.outerChain = new DecoderChain(layout.codecs());
    this.indexChain = new DecoderChain(shard.index().codecs());
    this.indexFormat = ChunkFormat.of("<u8", shard.index().storedShape());
    this.indexStrides = Box.strides(shard.index().shape(), shard.index().order(), Long.BYTES);
    ChunkFormat storedIndex = indexChain.encodedFormat(indexFormat);
    if (!storedIndex.isExact()) {
      throw Fields.damage("the index of a shard has no fixed size");
    }
    this.storedIndexSize = storedIndex.size();
    this.nested = shard.inner().shard() == null ? null : new Shards(shard.inner(), innermost);
    long inner = nested == null ? innermost.compressed().size() : nested.largest;
    long count = indexFormat.size() / (2 * Long.BYTES);
    this.largest =
        (long) Math.min((double) count * (double) inner + (double) storedIndexSize, 0x1p60);
  }

  /** The part of a shard that holds an element, or null if that chunk is missing. */
  @Nullable ByteSource find(ByteSource stored, long[] element, Scratch scratch) {
    List<Long> cell = new ArrayList<>();
    long at = 0;
    for (int axis = 0; axis < element.length; axis++) {
      cell.add(element[axis] / layout.shape()[axis]);
      at += element[axis] % layout.shape()[axis] / shard.inner().shape()[axis] * indexStrides[axis];
    }
    Opened opened = opened(cell, stored, scratch);
    ByteSource content = opened.decoded == null ? stored : opened.decoded;
    long offset = opened.index.getLong((int) at);
    long length = opened.index.getLong((int) (at + indexStrides[element.length]));
    if (offset == MISSING && length == MISSING) {
      return null;
    } else if (offset < 0 || length < 0 || length > content.size() - offset) {
      throw Damage.in("shard", "its index points outside its " + content.size() + " bytes");
    }
    ByteSource inner = content.range(offset, length);
    return nested == null ? inner : nested.find(inner, element, scratch);
  }

  private synchronized Opened opened(List<Long> cell, ByteSource stored, Scratch scratch) {
    Opened opened = kept.get(cell);
    if (opened == null) {
      opened = open(stored, scratch);
      keptBytes += opened.size();
      for (Iterator<Opened> old = kept.values().iterator();
          keptBytes > KEPT_BYTES && old.hasNext(); ) {
        keptBytes -= old.next().size();
        old.remove();
      }
      kept.put(cell, opened);
    }
    return opened;
  }

  private Opened open(ByteSource stored, Scratch scratch) {
    ByteSource decoded =
        layout.codecs().isEmpty()
            ? null
            : ByteSource.of(
                stored.name(), decode(outerChain, stored, ChunkFormat.atMost(largest), scratch));
    ByteSource content = decoded == null ? stored : decoded;
    if (content.size() < storedIndexSize) {
      throw Damage.in("shard", "it is shorter than its index of " + storedIndexSize + " bytes");
    }
    long start = shard.indexFirst() ? 0 : content.size() - storedIndexSize;
    ByteBuffer index =
        decode(indexChain, content.range(start, storedIndexSize), indexFormat, scratch);
    return new Opened(
        index.order(shard.bigIndex() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN), decoded);
  }

  private static ByteBuffer decode(
      DecoderChain chain, ByteSource source, ChunkFormat plain, Scratch scratch) {
    ByteBuffer bytes = chain.decodeWhole(ZarrPieces.load(source, scratch), plain, scratch);
    return Memory.allocate(bytes.remaining(), ByteBuffer::allocate).put(bytes).flip();
  }
}
