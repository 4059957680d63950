package io.github.asdf4j.spi;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.internal.pieces.PlainPieces;
import io.github.asdf4j.internal.pieces.SequentialPieces;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Encoded data, seen as pieces that decode independently. The library chooses the pieces that a
 * read touches, and decodes them from many threads at once.
 */
public interface Pieces extends AutoCloseable {
  /** Takes decoded bytes. */
  interface Sink {
    /**
     * Takes the remaining bytes of a buffer, which it may not keep. It can change the buffer's
     * position and byte order, but not its content.
     *
     * @param offset where the bytes lie in their piece
     */
    void accept(long offset, ByteBuffer bytes);
  }

  /** Starts a decoder at the beginning of its data. */
  interface StreamOpener {
    /** Returns the decoded bytes. An {@link IOException} from the stream counts as damage. */
    InputStream open() throws IOException;
  }

  /** Bytes that need no decoding. */
  static Pieces plain(ByteSource bytes) {
    return new PlainPieces(bytes);
  }

  /**
   * Data that decodes only from its start, such as a zlib stream. A read goes on from where the
   * last one stopped if it can, and starts again otherwise.
   *
   * @param description the codec's name
   * @param size the bytes that the stream must decode to
   */
  static Pieces sequential(String description, long size, StreamOpener opener) {
    return new SequentialPieces(
        description, size, opener, SequentialPieces.USUAL_DECODER_BYTES, false);
  }

  /** Where each piece lies in the decoded data. */
  PieceGrid grid();

  /** The codec and its settings, for people, such as {@code blosc zstd bitshuffle}. */
  String description();

  /**
   * Whether {@link #decode} compares each piece with a checksum of the codec's own. A read then
   * needs no MD5, and a slice costs only its pieces.
   */
  default boolean checksItself() {
    return false;
  }

  /**
   * Decodes a piece, and gives the sink at least its bytes from {@code from} up to {@code to}: in
   * rising order, without gaps or overlaps, in runs of any length. Runs that fit the processor's
   * cache are fastest.
   *
   * @throws DamagedFileException if the piece does not decode to exactly its size
   */
  void decode(long piece, long from, long to, Scratch scratch, Sink sink);

  /** Frees what the decoder holds. */
  @Override
  default void close() {}
}
