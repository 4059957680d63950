package io.github.asdf4j.internal.write;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.internal.array.Windows;
import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.spi.BlockWriter;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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

  private record Encoded(long piece, ByteBuffer plain, ByteBuffer bytes, PooledScratch scratch) {}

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
    int inherited = content.source().origin().pieces().typeSize();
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
    double pieceBytes =
        IntStream.range(0, grid.rank())
            .mapToDouble(axis -> grid.edge(axis, 1))
            .reduce(1, (a, b) -> a * b);
    // A piece at work holds about three buffers of its size.
    int depth =
        threads() == 1
            ? 1
            : (int) Math.max(1, Math.min(2.0 * threads(), Windows.BUDGET / (3 * pieceBytes)));
    List<PooledScratch> borrowed = new ArrayList<>();
    Deque<PooledScratch> free = new ArrayDeque<>();
    try (PieceFeed feed = new PieceFeed(content.source(), grid, settings.pieces);
        Pipeline<Encoded> pipeline = new Pipeline<>(feed.count() == 1 ? 1 : threads())) {
      long next = 0;
      while (next < feed.count() || pipeline.pending() > 0) {
        if (next < feed.count() && pipeline.pending() < depth) {
          if (free.isEmpty()) {
            borrowed.add(PooledScratch.borrow(settings.pieces));
            free.push(borrowed.get(borrowed.size() - 1));
          }
          pipeline.submit(task(next++, feed, encoder, free.pop()));
        } else {
          Encoded done = pipeline.take();
          long plainBytes = done.plain.remaining();
          sink.accept(done.piece, done.plain, done.bytes);
          free.push(done.scratch);
          progress.accept(plainBytes);
        }
      }
    } finally {
      borrowed.forEach(PooledScratch::close);
    }
  }

  private static Supplier<Encoded> task(
      long piece, PieceFeed feed, PieceEncoder encoder, PooledScratch scratch) {
    Supplier<ByteBuffer> fetch = feed.next(piece, scratch);
    return () -> {
      ByteBuffer plain = fetch.get();
      return new Encoded(
          piece,
          plain,
          encoder.encode(piece, plain.slice().order(ByteOrder.LITTLE_ENDIAN), scratch),
          scratch);
    };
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
