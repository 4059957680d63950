package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.io.RangeSource;
import io.github.asdf4j.spi.ByteSource;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.xxhash.StreamingXXHash32;
import net.jpountz.xxhash.XXHashFactory;

/** Decodes LZ4 frames. The stream of lz4-java refuses linked blocks, which Python writes. */
final class Lz4FrameStream extends InputStream {
  static final String FORMAT = "lz4 frame";
  static final int MAGIC = 0x184D2204;

  private static final int SKIPPABLE_MAGIC = 0x184D2A50;
  private static final int INDEPENDENT_BLOCKS = 0x20;
  private static final int BLOCK_CHECKSUMS = 0x10;
  private static final int CONTENT_SIZE = 0x08;
  private static final int CONTENT_CHECKSUM = 0x04;
  private static final int DICTIONARY = 0x01;

  private final ByteSource payload;
  private final long decodedSize;
  private final XXHashFactory hashes = XXHashFactory.safeInstance();
  private final StreamingXXHash32 contentHash = hashes.newStreamingHash32(0);
  private long position;
  private boolean inFrame;
  private int flags;
  private int maxBlockBytes;
  private long declaredBytes;
  private long frameBytes;
  private ByteBuffer block = ByteBuffer.allocate(0);
  private ByteBuffer joined = ByteBuffer.allocate(0);

  /** The history that the latest block could refer to, then that block's output. */
  private ByteBuffer output = ByteBuffer.allocate(0);

  Lz4FrameStream(ByteSource payload, long decodedSize) {
    this.payload = payload;
    this.decodedSize = decodedSize;
  }

  @Override
  public int read() {
    return fill() ? output.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, output.remaining());
    output.get(into, offset, count);
    return count;
  }

  private boolean fill() {
    while (!output.hasRemaining()) {
      if (inFrame) {
        nextBlock();
      } else if (position < payload.size()) {
        startFrame();
      } else {
        return false;
      }
    }
    return true;
  }

  private void startFrame() {
    int magic = take(Integer.BYTES).getInt();
    if ((magic & ~0xF) == SKIPPABLE_MAGIC) {
      long length = Integer.toUnsignedLong(take(Integer.BYTES).getInt());
      RangeSource.check(payload, position, length);
      position += length;
      return;
    } else if (magic != MAGIC) {
      throw Damage.in(FORMAT, "no frame starts at offset " + (position - Integer.BYTES));
    }
    flags = payload.read(position, 1).get() & 0xFF;
    ByteBuffer header =
        take(3 + (has(CONTENT_SIZE) ? Long.BYTES : 0) + (has(DICTIONARY) ? Integer.BYTES : 0));
    int checked = header.limit() - 1;
    int sizeCode = header.get(1) & 0xFF;
    if (header.get(checked) != (byte) (hash(header, checked) >> 8)) {
      throw Damage.in(FORMAT, "the checksum of its header is wrong");
    } else if ((flags & 0xC2) != 0x40 || (sizeCode & 0xCF) != 0x40) {
      throw new UnsupportedFeatureException("the lz4 frame has an unknown version or block size");
    } else if (has(DICTIONARY)) {
      throw new UnsupportedFeatureException("the lz4 frame needs a dictionary");
    }
    maxBlockBytes = 1 << (8 + 2 * (sizeCode >> 4));
    declaredBytes = has(CONTENT_SIZE) ? header.getLong(2) : 0;
    frameBytes = 0;
    contentHash.reset();
    output =
        reserve(output, Lz4Block.WINDOW_BYTES + (int) Math.min(maxBlockBytes, decodedSize))
            .limit(0);
    inFrame = true;
  }

  private void nextBlock() {
    int word = take(Integer.BYTES).getInt();
    if (word == 0) {
      endFrame();
      return;
    }
    readBlock(word & Integer.MAX_VALUE);
    int history = has(INDEPENDENT_BLOCKS) ? 0 : Math.min(output.limit(), Lz4Block.WINDOW_BYTES);
    int size = word < 0 ? copyBlock(history) : decodeBlock(history);
    output.limit(history + size).position(history);
    frameBytes += size;
    if (has(CONTENT_CHECKSUM)) {
      contentHash.update(output.array(), history, size);
    }
  }

  private void readBlock(int length) {
    if (length > maxBlockBytes) {
      throw Damage.in(
          FORMAT, "a block has " + length + " bytes, but the frame allows " + maxBlockBytes);
    }
    block = reserve(block, length);
    payload.read(position, block);
    block.flip();
    position += length;
    if (has(BLOCK_CHECKSUMS) && take(Integer.BYTES).getInt() != hash(block, length)) {
      throw Damage.in(FORMAT, "the checksum of a block is wrong");
    }
  }

  private int copyBlock(int history) {
    int size = block.remaining();
    if (size > output.capacity() - history) {
      throw Damage.in(FORMAT, "it decodes to more than " + decodedSize + " bytes");
    }
    output.position(output.limit() - history).compact().put(block);
    return size;
  }

  private int decodeBlock(int history) {
    ByteBuffer encoded = block;
    if (history > 0) {
      joined = reserve(joined, Lz4Block.prependedSize(history, block.remaining()));
      Lz4Block.prepend(output.position(output.limit() - history), block, joined);
      encoded = joined.flip();
    }
    output.clear().limit(Math.min(output.capacity(), history + maxBlockBytes));
    return Lz4Block.decodeAtMost(encoded, output) - history;
  }

  private void endFrame() {
    if (has(CONTENT_SIZE)) {
      Damage.checkSize(FORMAT, frameBytes, declaredBytes);
    }
    if (has(CONTENT_CHECKSUM) && take(Integer.BYTES).getInt() != contentHash.getValue()) {
      throw Damage.in(FORMAT, "the checksum of its content is wrong");
    }
    inFrame = false;
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private int hash(ByteBuffer bytes, int length) {
    return hashes.hash32().hash(bytes, 0, length, 0);
  }

  private ByteBuffer take(int length) {
    ByteBuffer bytes = payload.read(position, length);
    position += length;
    return bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ByteBuffer reserve(ByteBuffer old, int size) {
    ByteBuffer buffer =
        old.capacity() >= size ? old : Memory.allocate(size + size / 8, ByteBuffer::allocate);
    return buffer.clear().limit(size);
  }
}
