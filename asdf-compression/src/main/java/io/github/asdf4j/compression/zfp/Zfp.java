package io.github.asdf4j.compression.zfp;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and decodes the zfp streams of one type, shape and mode, with the same bits as libzfp.
 * Immutable and safe for many threads.
 *
 * <p>Values are the remaining elements of a buffer of their own type, such as {@code
 * FloatBuffer.wrap(array)}, or of a {@code ByteBuffer} in that buffer's byte order. Their number
 * must be exactly the shape's. A stream begins at its buffer's position, and bytes after its end
 * are ignored. No method moves a buffer's position.
 *
 * <p>A caller's mistake is an {@link IllegalArgumentException}. A stream that is cut short or has a
 * bad header is a {@link DamagedFileException}. zfp has no checksum, so other damage goes unseen.
 */
public final class Zfp {
  /** Which axis of a shape varies fastest. A stream does not record this. */
  public enum Order {
    /** The last axis, as in NumPy and zfpy. */
    C,
    /** The first axis, which is how libzfp lists sizes. */
    FORTRAN
  }

  private final Grid grid;
  private final ZfpMode mode;
  private final Limits limits;
  private final @Nullable Header header;
  private final Order order;
  private final boolean transposed;
  private final int threads;

  private Zfp(
      Grid grid,
      ZfpMode mode,
      @Nullable Header header,
      Order order,
      boolean transposed,
      int threads) {
    this.grid = grid;
    this.mode = mode;
    this.limits = mode.limits(grid.type(), grid.rank());
    this.header = header;
    this.order = order;
    this.transposed = transposed;
    this.threads = threads;
  }

  /**
   * Describes streams with a full header, coded on one thread.
   *
   * @param type {@code INT32}, {@code INT64}, {@code FLOAT32} or {@code FLOAT64}
   * @param order the order of the values, both in the stream and in buffers
   * @param shape one to four lengths above 0
   */
  public static Zfp of(Datatype.Kind type, ZfpMode mode, Order order, long... shape) {
    Grid grid = Grid.of(Scalar.of(type), reorder(order, shape));
    Limits limits = mode.limits(grid.type(), grid.rank());
    limits.check(grid.type());
    return new Zfp(grid, mode, Header.of(grid, limits), order, false, 1);
  }

  /**
   * Describes a stream from its header, which lies within the first 19 bytes. Call {@link
   * #checkLength} before allocating by its shape.
   */
  public static Zfp readHeader(ByteBuffer stream, Order order) {
    Header header = Header.read(stream);
    ZfpMode mode = ZfpMode.of(header.limits(), header.grid().rank());
    return new Zfp(header.grid(), mode, header, order, false, 1);
  }

  /** Reads the header of an input that supports {@code mark}, and goes back to its start. */
  public static Zfp readHeader(InputStream stream, Order order) {
    if (!stream.markSupported()) {
      throw new IllegalArgumentException("the input needs a BufferedInputStream around it");
    }
    try {
      stream.mark(Header.MOST_BYTES);
      byte[] head = stream.readNBytes(Header.MOST_BYTES);
      stream.reset();
      return readHeader(ByteBuffer.wrap(head), order);
    } catch (IOException e) {
      throw new AsdfIoException("zfp stream", e);
    }
  }

  /** For streams without a header. A wrong type, shape or mode then gives wrong values. */
  public Zfp withoutHeader() {
    return new Zfp(grid, mode, null, order, transposed, threads);
  }

  /** For buffers in another order than the stream's. zfpy writes Fortran arrays in C order. */
  public Zfp withBufferOrder(Order buffers) {
    return new Zfp(grid, mode, header, order, buffers != order, threads);
  }

  /** Uses threads to encode in any mode, and to decode at a fixed rate. Results are the same. */
  public Zfp withThreads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("the number of threads is at least 1, not " + count);
    }
    return new Zfp(grid, mode, header, order, transposed, count);
  }

  /** The type of the values. */
  public Datatype.Kind type() {
    return grid.type().kind;
  }

  /** The lengths of the axes. */
  public long[] shape() {
    return reorder(order, grid.lengths());
  }

  /** The mode. */
  public ZfpMode mode() {
    return mode;
  }

  /** Whether all blocks have one length, as random access needs. */
  public boolean isFixedRate() {
    return limits.isFixedRate();
  }

  /** The most bytes that encoding gives; at a fixed rate, exactly that many. */
  public long maxEncodedSize() {
    long bits = headerBits() + grid.blocks() * limits.longestBlock(grid.type(), grid.rank());
    return (bits + 63) / 64 * Long.BYTES;
  }

  /**
   * Refuses a length too short for any stream of this shape and mode.
   *
   * @throws DamagedFileException if so few bytes cannot hold every block
   */
  public void checkLength(long streamBytes) {
    long bits = headerBits() + grid.blocks() * Math.max(1, limits.minBits());
    if (streamBytes < (bits + 7) / 8) {
      throw StreamDecoder.cutShort(streamBytes, bits);
    }
  }

  /**
   * Encodes into a new array.
   *
   * @throws IllegalArgumentException if a lossy mode meets NaN or infinity
   */
  public byte[] encode(Buffer values) {
    if (isFixedRate()) {
      byte[] stream = Heap.bytes(maxEncodedSize());
      encode(values, ByteBuffer.wrap(stream));
      return stream;
    }
    List<LongBuffer> parts = new ArrayList<>();
    encodeTo(values, words -> parts.add(LongBuffer.allocate(words.remaining()).put(words).flip()));
    byte[] stream = Heap.bytes(8 * parts.stream().mapToLong(Buffer::limit).sum());
    LongBuffer out = ByteBuffer.wrap(stream).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    parts.forEach(out::put);
    return stream;
  }

  /**
   * Encodes into a buffer, and returns the number of bytes. {@link #maxEncodedSize} always
   * suffices.
   *
   * @throws IllegalArgumentException if a lossy mode meets NaN or infinity, or room runs out
   */
  public int encode(Buffer values, ByteBuffer stream) {
    LongBuffer out = stream.slice().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    encodeTo(
        values,
        words -> {
          if (words.remaining() > out.remaining()) {
            throw new IllegalArgumentException(
                "the zfp stream does not fit in " + stream.remaining() + " bytes");
          }
          out.put(words);
        });
    return out.position() * Long.BYTES;
  }

  private void encodeTo(Buffer values, Consumer<LongBuffer> sink) {
    if (limits.isReversible() && limits.minBits() > 1 && grid.type().isFloat()) {
      throw new IllegalArgumentException(
          "libzfp does not pad reversible floating-point blocks reliably; minbits must be 1");
    }
    BitWriter head = new BitWriter();
    if (header != null) {
      header.write(head);
    }
    new StreamEncoder(grid, limits, whole(values), sink).encode(head, threads);
  }

  /** Decodes into a new little-endian buffer, once the stream's length has been checked. */
  public ByteBuffer decode(ByteBuffer stream) {
    checkHeader(stream);
    checkLength(stream.remaining());
    byte[] bytes = Heap.bytes(grid.count() * (grid.type().width / 8));
    ByteBuffer values = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    decode(stream, values);
    return values;
  }

  /**
   * Decodes into a buffer.
   *
   * @throws MismatchException if the stream's header states another type, shape or mode
   */
  public void decode(ByteBuffer stream, Buffer values) {
    decodeRegion(stream, new long[grid.rank()], shape(), values);
  }

  /**
   * Decodes the box of the given lengths that begins at {@code start}. At a fixed rate it reads
   * only the blocks that the box touches, and the stream may end after them. In other modes it
   * takes as long as decoding everything.
   */
  public void decodeRegion(ByteBuffer stream, long[] start, long[] lengths, Buffer values) {
    long[] shape = shape();
    boolean inside = start.length == shape.length && lengths.length == shape.length;
    for (int axis = 0; inside && axis < shape.length; axis++) {
      inside = start[axis] >= 0 && lengths[axis] >= 0 && lengths[axis] <= shape[axis] - start[axis];
    }
    if (!inside) {
      throw new IllegalArgumentException(
          "the shape "
              + Arrays.toString(shape)
              + " has no region of "
              + Arrays.toString(lengths)
              + " at "
              + Arrays.toString(start));
    }
    checkHeader(stream);
    Region region =
        new Region(grid, reorder(order, start), reorder(order, lengths), values, transposed);
    new StreamDecoder(grid, limits, stream, headerBits(), region).decode(threads);
  }

  /**
   * The shape of what is complete in the first bytes of a fixed-rate stream, for {@link
   * #decodeRegion} from the origin. Only the slowest axis is shortened, perhaps to 0.
   *
   * @throws MismatchException if the rate is not fixed
   */
  public long[] completeShape(long streamBytes) {
    requireFixedRate();
    long bits = 8 * Math.max(0, Math.min(streamBytes, maxEncodedSize())) - headerBits();
    long slabs = Math.max(0, bits) / limits.maxBits() / grid.slabBlocks();
    long[] lengths = grid.lengths();
    lengths[grid.rank() - 1] = Math.min(lengths[grid.rank() - 1], 4 * slabs);
    return reorder(order, lengths);
  }

  /**
   * Decodes a fixed-rate stream as it arrives. Whenever four or more indices of the slowest axis
   * are complete, the consumer gets their values in the stream's order, in a little-endian buffer
   * that is reused. The input stays open, just before the stream's padding.
   *
   * @throws MismatchException if the rate is not fixed
   * @throws DamagedFileException if the input ends early, after all that was complete is handed on
   */
  public void decodeSlabs(InputStream stream, Consumer<ByteBuffer> consumer) {
    requireFixedRate();
    if (transposed) {
      throw new IllegalArgumentException("slabs come only in the stream's own order");
    }
    try {
      byte[] head = stream.readNBytes((headerBits() + 7) / 8);
      checkHeader(ByteBuffer.wrap(head));
      new SlabDecoder(grid, limits, threads).decode(head, headerBits(), stream, consumer);
    } catch (IOException e) {
      throw new AsdfIoException("zfp stream", e);
    }
  }

  /** The type, shape and mode, as in {@code float32 [64, 48] rate=8}. */
  @Override
  public String toString() {
    return Datatype.of(type()) + " " + Arrays.toString(shape()) + " " + mode;
  }

  private void requireFixedRate() {
    if (!isFixedRate()) {
      throw new MismatchException(
          "only a fixed-rate zfp stream can be decoded in part, and this one has " + mode);
    }
  }

  private void checkHeader(ByteBuffer stream) {
    if (header != null) {
      Header found = Header.read(stream);
      if (!found.equals(header) && !found.equals(header.stored())) {
        throw new MismatchException(
            "the zfp stream holds " + readHeader(stream, order) + ", but " + this + " is expected");
      }
    }
  }

  private int headerBits() {
    return header == null ? 0 : header.bits();
  }

  private Region whole(Buffer values) {
    return new Region(grid, new long[grid.rank()], grid.lengths(), values, transposed);
  }

  /** Between a shape's axes and zfp's, in either direction. */
  private static long[] reorder(Order order, long[] axes) {
    long[] result = new long[axes.length];
    Arrays.setAll(result, i -> axes[order == Order.C ? axes.length - 1 - i : i]);
    return result;
  }
}
