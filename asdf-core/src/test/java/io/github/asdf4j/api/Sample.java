package io.github.asdf4j.api;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;

/** Lays out an ASDF file byte by byte, so that a test can make any file, sound or not. */
final class Sample {
  static final String NAME = "sample.asdf";
  static final String HEADER =
      """
      #ASDF 1.0.0
      #ASDF_STANDARD 1.6.0
      %YAML 1.1
      %TAG ! tag:stsci.edu:asdf/
      --- !core/asdf-1.1.0
      """;
  static final String NDARRAY = "!core/ndarray-1.1.0 ";

  /** The fields of a block header, by their place in it. */
  enum Field {
    HEADER_SIZE(4, 2),
    FLAGS(6, 4),
    ALLOCATED(14, 8),
    USED(22, 8),
    DECODED(30, 8);

    private final int offset;
    private final int size;

    Field(int offset, int size) {
      this.offset = offset;
      this.size = size;
    }
  }

  private static final int HEADER_BYTES = 54;
  private static final int CHECKSUM_OFFSET = 38;

  private byte[] bytes = {};
  private final List<Integer> blockOffsets = new ArrayList<>();

  /** A file whose root mapping has these lines. */
  static Sample tree(String yaml) {
    return new Sample().text(HEADER + yaml + "\n...\n");
  }

  /** A file with a little-endian array at {@code /a}, to which block 0 has yet to be added. */
  static Sample array(String keys) {
    return tree("a: " + NDARRAY + "{source: 0, byteorder: little, " + keys + "}");
  }

  /** The inline array that this text describes. */
  static NdArray inline(String yaml) {
    return tree("a: " + NDARRAY + yaml).a();
  }

  /** The node that this text describes. */
  static Node node(String yaml) {
    return tree("a: " + yaml).root().at("/a");
  }

  static byte[] ints(int... values) {
    ByteBuffer packed = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    packed.asIntBuffer().put(values);
    return packed.array();
  }

  static byte[] deflate(byte[] data) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(data);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  static byte[] digest(String algorithm, byte[] data) {
    try {
      return MessageDigest.getInstance(algorithm).digest(data);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  /** All the elements of an array: little-endian, records packed. */
  static byte[] bytesOf(NdArray array) {
    byte[] values = new byte[Math.toIntExact(array.size() * array.datatype().size())];
    array.read(0, ByteBuffer.wrap(values));
    return values;
  }

  Sample text(String text) {
    return raw(text.getBytes(StandardCharsets.UTF_8));
  }

  Sample raw(byte[] more) {
    bytes = ByteBuffer.allocate(bytes.length + more.length).put(bytes).put(more).array();
    return this;
  }

  Sample block(byte[] data) {
    return block("", data, data.length);
  }

  Sample block(String label, byte[] payload, long decodedSize) {
    blockOffsets.add(bytes.length);
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    header.putInt(0xD3424C4B).putShort((short) 48).putInt(0);
    header.put(Arrays.copyOf(label.getBytes(StandardCharsets.ISO_8859_1), 4));
    header.putLong(payload.length).putLong(payload.length).putLong(decodedSize);
    return raw(header.array()).raw(payload);
  }

  Sample zlib(byte[] data) {
    return block("zlib", deflate(data), data.length);
  }

  /** Overwrites a field of the last block's header. */
  Sample with(Field field, long value) {
    byte[] number = ByteBuffer.allocate(8).putLong(value).array();
    System.arraycopy(number, 8 - field.size, bytes, lastBlock() + field.offset, field.size);
    return this;
  }

  /** Gives the last block the MD5 of these bytes. */
  Sample withChecksumOf(byte[] hashed) {
    System.arraycopy(digest("MD5", hashed), 0, bytes, lastBlock() + CHECKSUM_OFFSET, 16);
    return this;
  }

  Sample index(List<Integer> offsets) {
    return text("#ASDF BLOCK INDEX\n%YAML 1.1\n--- " + offsets + "\n...\n");
  }

  Sample cutTo(int length) {
    Sample cut = new Sample();
    return cut.raw(Arrays.copyOf(bytes, length));
  }

  List<Integer> blockOffsets() {
    return List.copyOf(blockOffsets);
  }

  byte[] bytes() {
    return bytes.clone();
  }

  int length() {
    return bytes.length;
  }

  Path writeTo(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes);
  }

  /** Opens the file in memory, where it holds nothing that needs closing. */
  AsdfFile open(ReadOptions options) {
    return Asdf.open(ByteSource.of(NAME, ByteBuffer.wrap(bytes)), options);
  }

  AsdfFile open() {
    return open(ReadOptions.defaults());
  }

  Node root() {
    return open().tree();
  }

  NdArray a() {
    return a(ReadOptions.defaults());
  }

  NdArray a(ReadOptions options) {
    return open(options).tree().at("/a").asArray();
  }

  private int lastBlock() {
    return blockOffsets.get(blockOffsets.size() - 1);
  }
}
