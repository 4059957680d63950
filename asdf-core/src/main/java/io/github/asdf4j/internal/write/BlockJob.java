package io.github.asdf4j.internal.write;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.layout.BlockHeader;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.internal.plugin.PieceEncoding;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** One block to write. */
sealed interface BlockJob {

  /** The bytes to go through, for progress. */
  default long work() {
    return 0;
  }

  default boolean isStreamed() {
    return false;
  }

  void write(Output output, WriteSettings settings, LongConsumer progress);

  /** Holds the number of a block that is gone, so that the later ones keep theirs. */
  enum Vacant implements BlockJob {
    VACANT;

    @Override
    public void write(Output output, WriteSettings settings, LongConsumer progress) {
      output.write(BlockHeader.encode(false, "", 0, 0, ""));
    }
  }

  /** Holds the number of a block that an earlier job writes with its own. */
  enum Covered implements BlockJob {
    COVERED;

    @Override
    public void write(Output output, WriteSettings settings, LongConsumer progress) {}
  }

  /** An uncompressed block whose bytes are opened only when they are written. */
  record Bytes(Supplier<ByteSource> opener) implements BlockJob {
    @Override
    public void write(Output output, WriteSettings settings, LongConsumer progress) {
      try (ByteSource bytes = opener.get()) {
        Content content =
            Content.valuesOf(StridedArray.ofBytes(Pieces.plain(bytes), settings.pieces));
        new Encode(content, PlainEncoder.INSTANCE, false, "").write(output, settings, done -> {});
      }
    }
  }

  /** One uncompressed block for each encoded piece of an array. */
  record Chunks(
      StridedArray values, PieceGrid grid, BlockWriter.PieceEncoder encoder, String pointer)
      implements BlockJob {
    @Override
    public long work() {
      return grid.size();
    }

    @Override
    public void write(Output output, WriteSettings settings, LongConsumer progress) {
      MessageDigest digest = FileBlock.newMd5();
      BlockWriter.PieceSink sink =
          (piece, plain, encoded) -> {
            if (piece > 0) {
              output.startBlock();
            }
            String checksum = "";
            if (settings.checksums) {
              digest.update(encoded.duplicate());
              checksum = HexFormat.of().formatHex(digest.digest());
            }
            progress.accept(plain.remaining());
            output.write(
                BlockHeader.encode(false, "", encoded.remaining(), encoded.remaining(), checksum));
            output.write(encoded);
          };
      naming(pointer, () -> PieceEncoding.run(values, grid, settings.pieces, encoder, sink));
    }
  }

  /** Names the array in a failure of its encoder. */
  private static void naming(String pointer, Runnable encoding) {
    try {
      encoding.run();
    } catch (MismatchException | UnsupportedFeatureException | LimitExceededException e) {
      throw Faults.at(e, "", pointer);
    }
  }

  /** A block that is copied without decoding. */
  record Copy(FileBlock block, String checksum) implements BlockJob {
    private static final int RUN_BYTES = 512 << 10;

    /** Keeps the checksum, right or wrong. */
    Copy(FileBlock block) {
      this(block, block.checksum().orElse(""));
    }

    @Override
    public long work() {
      return block.storedSize();
    }

    @Override
    public boolean isStreamed() {
      return block.isStreamed();
    }

    @Override
    public void write(Output output, WriteSettings settings, LongConsumer progress) {
      ByteSource payload = block.payload();
      ByteBuffer header =
          BlockHeader.encode(
              isStreamed(), block.label(), payload.size(), block.decodedSize(), checksum);
      boolean wasAligned =
          block.label().isEmpty()
              && block.dataOffset() - block.offset() > BlockHeader.SIZE
              && block.dataOffset() % 8 == 0;
      output.write(wasAligned ? BlockHeader.aligned(header, output.position()) : header);
      try (PooledScratch scratch = PooledScratch.borrow(settings.pieces)) {
        for (long at = 0; at < payload.size(); at += RUN_BYTES) {
          ByteBuffer run = scratch.direct(Copy.class, Math.min(RUN_BYTES, payload.size() - at));
          try {
            payload.read(at, run);
          } catch (AsdfException e) {
            throw Faults.at(Faults.at(e, block.toString()), payload.name(), "");
          }
          output.write(run.flip());
          output.release();
          progress.accept(run.limit());
        }
      }
    }
  }

  /** A block that is encoded anew. The header is filled in once the payload is known. */
  record Encode(
      Content content, BlockEncoder encoder, boolean isStreamed, String pointer, boolean aligned)
      implements BlockJob {
    Encode(Content content, BlockEncoder encoder, boolean isStreamed, String pointer) {
      this(content, encoder, isStreamed, pointer, false);
    }

    private ByteBuffer placed(ByteBuffer header, long start) {
      return aligned ? BlockHeader.aligned(header, start) : header;
    }

    @Override
    public long work() {
      return content.size();
    }

    @Override
    public void write(Output output, WriteSettings settings, LongConsumer progress) {
      long start = output.position();
      output.write(
          placed(BlockHeader.encode(isStreamed, "", content.size(), content.size(), ""), start));
      if (content.size() == 0) {
        return;
      }
      boolean checksum = settings.checksums && !isStreamed;
      // Without a checksum or a codec the header is right already, so a stream need not wait.
      boolean settled = !checksum && encoder.label().isEmpty();
      LongConsumer onPiece = settled ? progress.andThen(bytes -> output.release()) : progress;
      PayloadWriter payload = new PayloadWriter(content, output, settings, checksum, onPiece);
      naming(pointer, () -> encoder.write(payload));
      if (!settled) {
        output.overwrite(
            start,
            placed(
                BlockHeader.encode(
                    false, encoder.label(), payload.position(), content.size(), payload.checksum()),
                start));
      }
    }
  }
}
