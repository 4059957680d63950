package io.github.asdf4j.internal.write;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.internal.plugin.PieceEncoding;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes one payload: encodes in parallel, then hashes and writes in order. */
public final class PayloadWriter implements BlockWriter {
  private final Content content;
  private final Output output;
  private final long start;
  private final WriteSettings settings;
  private final LongConsumer progress;
  private final @Nullable MessageDigest digest;
  private boolean overwritten;
  private boolean encoded;

  PayloadWriter(
      Content content,
      Output output,
      WriteSettings settings,
      boolean checksum,
      LongConsumer progress) {
    this.content = content;
    this.output = output;
    this.start = output.position();
    this.settings = settings;
    this.progress = progress;
    this.digest = checksum ? FileBlock.newMd5() : null;
  }

  @Override
  public long size() {
    return content.size();
  }

  @Override
  public Datatype datatype() {
    return content.elements().datatype();
  }

  @Override
  public ByteOrder order() {
    return content.elements().isLittleEndian() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }

  @Override
  public long[] shape() {
    return content.shape().stream().mapToLong(Long::longValue).toArray();
  }

  @Override
  public int typeSize() {
    int inherited = content.source().origin().typeSize();
    return inherited > 0 ? inherited : Math.max(1, datatype().size());
  }

  @Override
  public int threads() {
    return settings.pieces.threads();
  }

  @Override
  public void encode(PieceGrid grid, PieceEncoder encoder, PieceSink sink) {
    if (grid.size() != size() || encoded) {
      throw new IllegalArgumentException(
          "encode needs a grid of " + size() + " bytes, and runs once");
    }
    encoded = true;
    PieceEncoding.run(
        content.source(),
        grid,
        settings.pieces,
        encoder,
        (piece, plain, bytes) -> {
          long plainBytes = plain.remaining();
          sink.accept(piece, plain, bytes);
          progress.accept(plainBytes);
        });
  }

  @Override
  public long position() {
    return output.position() - start;
  }

  @Override
  public void write(ByteBuffer bytes) {
    if (digest != null && !overwritten) {
      digest.update(bytes.duplicate());
    }
    output.write(bytes);
  }

  @Override
  public void overwrite(long position, ByteBuffer bytes) {
    Objects.checkFromIndexSize(position, bytes.remaining(), position());
    overwritten = true;
    output.overwrite(start + position, bytes);
  }

  /** The MD5 of the payload in hexadecimal; empty if none is wanted. */
  String checksum() {
    if (digest == null) {
      return "";
    }
    return overwritten
        ? FileBlock.md5(Pieces.plain(output.readBack(start)), settings.pieces)
        : HexFormat.of().formatHex(digest.digest());
  }
}
