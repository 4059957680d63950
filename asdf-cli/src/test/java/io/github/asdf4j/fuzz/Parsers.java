package io.github.asdf4j.fuzz;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.compression.internal.blosc.BloscCodec;
import io.github.asdf4j.compression.internal.frame.B2ndArray;
import io.github.asdf4j.compression.internal.frame.Bls2Codec;
import io.github.asdf4j.compression.internal.ncdx.NcdxCodec;
import io.github.asdf4j.compression.internal.zarr.DirectoryReader;
import io.github.asdf4j.compression.zfp.Zfp;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.npy.NpyReader;
import io.github.asdf4j.convert.internal.npy.NumpyDtype;
import io.github.asdf4j.convert.internal.parquet.ParquetInput;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.pieces.Shuffled;
import io.github.asdf4j.spi.BlockCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;

/** Hands bytes to each parser. A block's decoded size is whatever its payload claims. */
final class Parsers {
  private static final int CHUNK_SIZE_AT = 4;
  private static final int FRAME_SIZE_AT = 30;

  private Parsers() {}

  static void asdf(byte[] input) {
    try (AsdfFile file =
        Asdf.open(source(input), Reads.OPTIONS.withVerify(input.length % 8 == 0))) {
      Reads.succeeds(file::standardVersion);
      Reads.succeeds(file::history);
      Reads.succeeds(file::arrays);
      Reads.succeeds(() -> file.blocks().forEach(block -> Reads.succeeds(block::describeCodec)));
      Reads.tree(file.tree());
    }
  }

  /** A bare chunk, or chunks that each follow their length. */
  static void blosc1(byte[] input) {
    long size = 0;
    long at = 0;
    while (at + Integer.BYTES <= input.length) {
      size += chunkSize(input, (int) at + Integer.BYTES);
      at += Integer.BYTES + Integer.toUnsignedLong(ByteBuffer.wrap(input).getInt((int) at));
    }
    block(new BloscCodec(), input, at == input.length ? size : chunkSize(input, 0));
  }

  /** A chunk, or a frame, which is read both as a block and as a b2nd array. */
  static void blosc2(byte[] input) {
    if (input.length < FRAME_SIZE_AT + Long.BYTES || !Bls2Codec.isFrame(source(input))) {
      block(new Bls2Codec(), input, chunkSize(input, 0));
      return;
    }
    Reads.succeeds(() -> b2nd(input));
    block(new Bls2Codec(), input, ByteBuffer.wrap(input).getLong(FRAME_SIZE_AT) & Long.MAX_VALUE);
  }

  private static void b2nd(byte[] input) {
    B2ndArray stored = B2ndArray.open(source(input));
    Origin origin = new Origin(stored::pieces, "input", Reads.OPTIONS);
    Reads.array(NumpyDtype.view(origin, stored.dtype(), stored.itemSize(), stored.shape()));
  }

  static void ncdx(byte[] input) {
    byte[] payload = NcdxInput.payload(input);
    block(new NcdxCodec(), payload, NcdxInput.decodedSize(payload));
  }

  static void zfp(byte[] input) {
    ByteBuffer stream = ByteBuffer.wrap(input);
    Zfp.Order order = input.length / 8 % 2 == 0 ? Zfp.Order.C : Zfp.Order.FORTRAN;
    Zfp zfp = Zfp.readHeader(stream, order).withThreads(1);
    long[] shape = zfp.shape();
    // A sound stream of many values would only slow the fuzzer down.
    boolean whole =
        Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) <= Reads.MAX_BYTES / 8.0
            || !Reads.succeeds(() -> zfp.checkLength(input.length));
    if (whole && zfp.isFixedRate()) {
      Reads.succeeds(() -> zfp.completeShape(input.length));
      Reads.succeeds(() -> zfp.decodeSlabs(new ByteArrayInputStream(input), slab -> {}));
    }
    long[] start = Arrays.stream(shape).map(length -> Math.min(6, length / 2)).toArray();
    long[] lengths = Arrays.stream(shape).map(length -> Math.min(5, (length + 1) / 2)).toArray();
    long count = Arrays.stream(lengths).reduce(1, Math::multiplyExact);
    ByteBuffer region = ByteBuffer.allocate((int) count * Datatype.of(zfp.type()).size());
    Reads.succeeds(() -> zfp.decodeRegion(stream, start, lengths, region));
    if (whole) {
      zfp.decode(stream);
    }
  }

  /** An ASDF file, where the metadata is part of the tree, or else a directory. */
  static void zarr(byte[] input) {
    if (input.length > 0 && input[0] == '#') {
      asdf(input);
    } else {
      ZarrInput.unpack(input, store -> Reads.tree(DirectoryReader.read(store, Reads.OPTIONS)));
    }
  }

  /** Without checks, so that mutations get past the CRCs. */
  static void parquet(byte[] input) {
    Reads.tree(ParquetInput.tree(source(input), Reads.OPTIONS.withVerify(false), new Losses(true)));
  }

  static void npy(byte[] input) {
    Reads.tree(NpyReader.view(source(input), Reads.OPTIONS, new ArrayList<>()));
  }

  private static void block(BlockCodec codec, byte[] payload, long size) {
    try (Pieces pieces = codec.open(source(payload), size)) {
      Reads.succeeds(pieces::description);
      if (pieces instanceof Shuffled shuffled) {
        Reads.succeeds(shuffled::typeSize);
      }
      Reads.array(NumpyDtype.view(Origin.of(pieces, Reads.OPTIONS), "|u1", 1, new long[] {size}));
    }
  }

  private static long chunkSize(byte[] input, int chunk) {
    int at = chunk + CHUNK_SIZE_AT;
    return at + Integer.BYTES > input.length
        ? 0
        : Integer.toUnsignedLong(ByteBuffer.wrap(input).order(ByteOrder.LITTLE_ENDIAN).getInt(at));
  }

  private static ByteSource source(byte[] input) {
    return ByteSource.of("input", ByteBuffer.wrap(input));
  }
}
