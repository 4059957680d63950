package io.github.asdf4j.internal.plugin;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** One block that is being written: its plain data, and the payload that an encoder makes of it. */
public interface BlockWriter {
  /** Encodes pieces, from many threads at once. */
  interface PieceEncoder {
    /**
     * Returns a buffer whose remaining bytes are the encoded piece. It may be {@code plain} or come
     * from the scratch, which is left alone until the piece has been accepted.
     *
     * @param plain the piece's bytes, direct and little-endian, from position 0
     */
    ByteBuffer encode(long piece, ByteBuffer plain, Scratch scratch);
  }

  /** Takes encoded pieces in order, on the thread that called {@link #encode}. */
  interface PieceSink {
    /** Takes a piece. Both buffers are valid only during the call. */
    void accept(long piece, ByteBuffer plain, ByteBuffer encoded);
  }

  /** The number of plain bytes. */
  long size();

  /** The type of the elements; {@code uint8} if no array accounts for the block's size. */
  Datatype datatype();

  /** The byte order of the elements. */
  ByteOrder order();

  /** The plain data as a C-order array of {@link #datatype}, with one axis or more. */
  long[] shape();

  /** The width to shuffle by: the source's if it was a Blosc block, else the element size. */
  int typeSize();

  /** How many threads the encoder may use, if it has threads of its own. */
  int threads();

  /** Runs the plain data through an encoder, piece by piece, in bounded memory. Call it once. */
  void encode(PieceGrid grid, PieceEncoder encoder, PieceSink sink);

  /** The bytes of payload written so far. */
  long position();

  /** Appends the remaining bytes of a buffer to the payload. */
  void write(ByteBuffer bytes);

  /** Changes bytes that were written. The checksum then costs a second pass over the payload. */
  void overwrite(long position, ByteBuffer bytes);
}
