package io.github.asdf4j.internal.layout;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One block of an open file. Its codec is opened, and its checksum checked, on the first read. */
public final class FileBlock implements Block, Storage {
  private final ByteSource file;
  private final int index;
  private final BlockHeader header;
  private final ReadOptions options;
  private @Nullable Pieces pieces;
  private boolean verified;

  FileBlock(ByteSource file, int index, BlockHeader header, ReadOptions options) {
    this.file = file;
    this.index = index;
    this.header = header;
    this.options = options;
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
      return unverified().description();
    } catch (AsdfException e) {
      throw e.at(file.name() + ": " + this);
    }
  }

  public long dataOffset() {
    return header.dataOffset();
  }

  /** All the decoded bytes. */
  public StridedArray asArray() {
    return StridedArray.ofBytes(new Origin(this, file.name(), options));
  }

  /** The stored bytes. */
  public ByteSource payload() {
    return file.range(header.dataOffset(), header.used());
  }

  @Override
  public Pieces pieces() {
    if (options.verify()) {
      verify();
    }
    return unverified();
  }

  private synchronized Pieces unverified() {
    if (pieces == null) {
      boolean plain = label().isEmpty() || (header.used() == 0 && header.decoded() == 0);
      Pieces opened =
          plain
              ? Pieces.plain(payload())
              : BlockCodecs.find(label()).open(payload(), header.decoded());
      if (opened.grid().size() != header.decoded()) {
        opened.close();
        throw new DamagedFileException(
            "it decodes to "
                + opened.grid().size()
                + " bytes, but its header says "
                + header.decoded());
      }
      pieces = opened;
    }
    return pieces;
  }

  /** Checks the MD5. Writers disagree on whether it covers the stored or the decoded bytes. */
  @Override
  public synchronized void verify() {
    if (verified || header.checksum().isEmpty()) {
      return;
    }
    String stored = md5(Pieces.plain(payload()), options);
    verified =
        stored.equals(header.checksum())
            || (!label().isEmpty() && md5(unverified(), options).equals(header.checksum()));
    if (!verified) {
      throw new DamagedFileException(
          "checksum mismatch: the header has MD5 " + header.checksum() + ", the data " + stored);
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
    if (pieces != null) {
      pieces.close();
    }
  }

  @Override
  public String toString() {
    return "block " + index;
  }
}
