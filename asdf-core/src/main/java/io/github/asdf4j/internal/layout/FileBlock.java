package io.github.asdf4j.internal.layout;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.check.Checksum;
import io.github.asdf4j.internal.check.Payload;
import io.github.asdf4j.internal.check.RunningCheck;
import io.github.asdf4j.internal.check.StreamCheck;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.pieces.Check;
import io.github.asdf4j.internal.pieces.LastPiece;
import io.github.asdf4j.internal.pieces.SequentialPieces;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One block of an open file. Its codec is opened on the first read. */
public final class FileBlock implements Block, Storage {
  private final int index;
  private final BlockHeader header;
  private final BlockContext context;
  private final Payload watched;
  private final LastPiece lastPiece = new LastPiece();
  private @Nullable Pieces pieces;
  private @Nullable Check check;

  FileBlock(int index, BlockHeader header, BlockContext context) {
    this.index = index;
    this.header = header;
    this.context = context;
    this.watched = new Payload(payload(), context.spill());
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public long offset() {
    return header.offset();
  }

  @Override
  public String label() {
    return header.label();
  }

  @Override
  public long storedSize() {
    return header.used();
  }

  @Override
  public long decodedSize() {
    return header.decoded();
  }

  @Override
  public boolean isStreamed() {
    return header.streamed();
  }

  @Override
  public Optional<String> checksum() {
    return header.checksum().isEmpty() ? Optional.empty() : Optional.of(header.checksum());
  }

  @Override
  public String describeCodec() {
    try {
      return pieces().description();
    } catch (AsdfException e) {
      throw Faults.at(Faults.at(e, toString()), context.file().name(), "");
    }
  }

  public long dataOffset() {
    return header.dataOffset();
  }

  /** All the decoded bytes. */
  public StridedArray asArray() {
    return StridedArray.ofBytes(new Origin(this, context.file().name(), context.options()));
  }

  /** The stored bytes. */
  public ByteSource payload() {
    return context.file().range(header.dataOffset(), header.used());
  }

  @Override
  public synchronized Pieces pieces() {
    if (pieces == null) {
      Pieces opened =
          isPlain()
              ? Pieces.plain(watched)
              : BlockCodecs.find(label()).open(watched, header.decoded());
      if (opened.grid().size() != header.decoded()) {
        opened.close();
        throw new DamagedFileException(
            "it decodes to "
                + opened.grid().size()
                + " bytes, but its header says "
                + header.decoded());
      } else if (opened instanceof SequentialPieces stream) {
        stream.spillTo(context.spill());
      }
      check = cheapestCheck(opened);
      pieces = opened;
    }
    return pieces;
  }

  @Override
  public Pieces forSlices(Pieces read) {
    return isPlain()
        ? read
        : lastPiece.over(read, pieces() instanceof SequentialPieces stream ? stream : null);
  }

  private boolean isPlain() {
    return label().isEmpty() || (header.used() == 0 && header.decoded() == 0);
  }

  private @Nullable Check cheapestCheck(Pieces opened) {
    if (!opened.checksItself() && !header.checksum().isEmpty()) {
      return md5Check(opened);
    }
    return opened instanceof SequentialPieces stream
        ? new StreamCheck(stream, watched, context.options())
        : null;
  }

  @Override
  public synchronized @Nullable Check check() {
    if (pieces == null) {
      pieces();
    }
    if (check instanceof RunningCheck md5 && !md5.hasPassed()) {
      context.listedCrc().consider(md5, header.used());
    }
    return check == null || check.hasPassed() ? null : check;
  }

  /** A check of the MD5, even where the codec's own would do for a read. */
  public @Nullable Check md5Check() {
    if (header.checksum().isEmpty()) {
      return null;
    }
    return pieces().checksItself() ? md5Check(pieces()) : check();
  }

  /** Writers disagree on whether the MD5 covers the stored or the decoded bytes. */
  private Check md5Check(Pieces opened) {
    boolean decoded = !isPlain() && context.hashesDecoded().get();
    MessageDigest digest = newMd5();
    Checksum md5 =
        new Checksum() {
          private @Nullable String found;

          @Override
          public void update(ByteBuffer bytes) {
            digest.update(bytes);
          }

          @Override
          public void compare() {
            // Trying the other kind can be interrupted, and a digest gives its value only once.
            found = found == null ? HexFormat.of().formatHex(digest.digest()) : found;
            if (!found.equals(header.checksum())) {
              requireOtherKind(decoded ? Pieces.plain(payload()) : opened, found);
              context.hashesDecoded().set(!decoded);
            }
          }
        };
    return new RunningCheck(opened, watched, decoded, md5, context.options(), context.waiting());
  }

  /** The checksum as we write it, of the stored bytes. One that cannot be confirmed stays. */
  public String checksumOfStored() {
    if (isPlain() || header.checksum().isEmpty() || !context.hashesDecoded().get()) {
      return header.checksum();
    }
    try {
      return md5(pieces(), context.options()).equals(header.checksum())
          ? md5(Pieces.plain(payload()), context.options())
          : header.checksum();
    } catch (DamagedFileException | UnsupportedFeatureException e) {
      return header.checksum();
    }
  }

  private void requireOtherKind(Pieces content, String found) {
    if (isPlain() || !md5(content, context.options()).equals(header.checksum())) {
      throw new DamagedFileException(
          "checksum mismatch: the header has MD5 " + header.checksum() + ", the data " + found);
    }
  }

  public static String md5(Pieces content, ReadOptions options) {
    MessageDigest digest = newMd5();
    try (ArrayCursor cursor = StridedArray.ofBytes(content, options).cursor()) {
      while (cursor.remaining() > 0) {
        digest.update(cursor.readBatch());
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  public static MessageDigest newMd5() {
    try {
      return MessageDigest.getInstance("MD5");
    } catch (NoSuchAlgorithmException e) {
      throw new UnsupportedFeatureException("this Java has no MD5, which ASDF checksums use");
    }
  }

  synchronized void close() {
    try {
      // A catalogue closes files that it has read while an output is still being written.
      if (check != null && PendingChecks.isAwaited(check)) {
        check.finish();
      }
    } catch (AsdfException e) {
      // The work that awaits the check meets the failure again.
    }
    lastPiece.clear();
    if (pieces != null) {
      pieces.close();
    }
  }

  @Override
  public String toString() {
    return "block " + index;
  }
}
