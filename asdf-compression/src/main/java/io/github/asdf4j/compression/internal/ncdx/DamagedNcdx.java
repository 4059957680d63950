package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.numcodecs.DecoderChain;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * The chunks of a damaged or cut payload. They are found by walking the records as far as those are
 * sound, and from there by the index. Only the lost ones fail to decode.
 */
public final class DamagedNcdx implements Pieces {
  private final ByteSource bytes;
  private final Header header;
  private final DecoderChain chain;
  private final Map<Long, Long> walked = new HashMap<>();
  private final long indexStart;
  private long walkEnd;

  private DamagedNcdx(ByteSource bytes, long usedSize, long decodedSize) {
    this.bytes = bytes;
    long size = recordSize(0);
    if (size > Header.MAX_BYTES + Records.PREFIX_BYTES) {
      throw Damage.in(NcdxCodec.LABEL, "the header is too large");
    }
    header = Header.parse(Records.body(bytes.read(0, (int) size), -1));
    Damage.checkSize(NcdxCodec.LABEL, header.tiling().whole().size(), decodedSize);
    long count = header.tiling().count();
    if (count > usedSize / (Records.PREFIX_BYTES + Long.BYTES)) {
      throw Damage.in(NcdxCodec.LABEL, "the block cannot hold " + count + " chunks");
    }
    chain = new DecoderChain(header.codecs());
    indexStart = usedSize - count * Long.BYTES;
    walkEnd = size;
  }

  /** {@code bytes} start with the payload, and may end before or after its {@code usedSize}. */
  public static Pieces open(
      ByteSource bytes, long usedSize, long decodedSize, ReadOptions options) {
    DamagedNcdx remains = new DamagedNcdx(bytes, usedSize, decodedSize);
    try (PooledScratch scratch = PooledScratch.borrow(options)) {
      long chunk = 0;
      while (chunk < remains.header.tiling().count() && remains.walkOver(chunk, scratch)) {
        chunk++;
      }
    }
    return remains;
  }

  private boolean walkOver(long chunk, Scratch scratch) {
    try {
      int size = body(walkEnd, chunk, scratch).remaining();
      walked.put(chunk, walkEnd);
      walkEnd += Records.PREFIX_BYTES + size;
      return true;
    } catch (DamagedFileException e) {
      return false;
    }
  }

  private long recordSize(long start) {
    long size = Integer.toUnsignedLong(bytes.read(start, Integer.BYTES).getInt());
    // Wiped bytes would pass for an empty record with a right CRC.
    if (size == 0 || size > bytes.size() - start - Records.PREFIX_BYTES) {
      throw Damage.in(NcdxCodec.LABEL, "the record at " + start + " is lost");
    }
    return Records.PREFIX_BYTES + size;
  }

  private ByteBuffer body(long start, long chunk, Scratch scratch) {
    ByteBuffer record = scratch.direct(DamagedNcdx.class, recordSize(start));
    bytes.read(start, record);
    return Records.body(record.flip(), chunk);
  }

  private long entry(long chunk) {
    return chunk == header.tiling().count()
        ? indexStart
        : bytes.read(indexStart + chunk * Long.BYTES, Long.BYTES).getLong();
  }

  private long start(long chunk) {
    Long known = walked.get(chunk);
    if (known != null) {
      return known;
    }
    long start = entry(chunk);
    // If the used size is wrong the entries are shifted, and that of the walk's end shows it.
    if (entry(walked.size()) != walkEnd
        || start < walkEnd
        || start + recordSize(start) != entry(chunk + 1)) {
      throw Damage.in(NcdxCodec.LABEL, "chunk " + chunk + " is not where the index puts it");
    }
    return start;
  }

  @Override
  public PieceGrid grid() {
    return header.tiling().grid();
  }

  @Override
  public String description() {
    return NcdxCodec.LABEL;
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    chain.decode(
        body(start(piece), piece, scratch),
        header.tiling().chunk(piece),
        (int) from,
        (int) to,
        scratch,
        sink);
  }
}
