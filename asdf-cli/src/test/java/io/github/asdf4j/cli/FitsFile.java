package io.github.asdf4j.cli;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds small FITS files, as text with one character for each byte. */
final class FitsFile {
  private static final BigInteger ONES = BigInteger.valueOf(0xffffffffL);

  private final StringBuilder bytes = new StringBuilder();
  private final StringBuilder headers = new StringBuilder();

  FitsFile(String... primaryCards) {
    add(List.of("SIMPLE  = T", "BITPIX  = 8", "NAXIS   = 0"), primaryCards, "");
  }

  /** Adds an image of int16 that has two rows. */
  FitsFile image(String name, String data, String... cards) {
    return add(
        List.of(
            "XTENSION= 'IMAGE'",
            "BITPIX  = 16",
            "NAXIS   = 2",
            "NAXIS1  = " + data.length() / 4,
            "NAXIS2  = 2",
            "EXTNAME = '" + name + "'"),
        cards,
        data);
  }

  FitsFile table(String name, int rows, String data, String... cards) {
    return add(
        List.of(
            "XTENSION= 'BINTABLE'",
            "BITPIX  = 8",
            "NAXIS   = 2",
            "NAXIS1  = " + data.length() / rows,
            "NAXIS2  = " + rows,
            "EXTNAME = '" + name + "'"),
        cards,
        data);
  }

  /** Adds the ASDF extension. {@code HASH} in the tree becomes the hash of the headers. */
  FitsFile asdf(String tree) throws NoSuchAlgorithmException {
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(bytesOf(headers.toString()));
    String file =
        "#ASDF 1.0.0\n#ASDF_STANDARD 1.5.0\n%YAML 1.1\n%TAG ! tag:stsci.edu:asdf/\n"
            + "--- !core/asdf-1.1.0\n"
            + tree.replace("HASH", HexFormat.of().formatHex(hash))
            + "\n...\n";
    return add(
        List.of("XTENSION= 'ASDF'", "BITPIX  = 8", "NAXIS   = 1", "NAXIS1  = " + file.length()),
        new String[0],
        file);
  }

  static String array(String source) {
    return "!core/ndarray-1.0.0 {source: 'fits:%s', datatype: int16, byteorder: big, shape: [2, 2]}"
        .formatted(source);
  }

  /** Writes the file, with the first of each pair of texts replaced by the second. */
  Path write(Path path, String... edits) throws IOException {
    for (int i = 0; i < edits.length; i += 2) {
      int at = bytes.indexOf(edits[i]);
      bytes.replace(at, at + edits[i + 1].length(), edits[i + 1]);
    }
    return Files.write(path, bytesOf(bytes.toString()));
  }

  /** The ones' complement sum of whole words is their remainder by 2^32 - 1. */
  static long sum(byte[] blocks) {
    return new BigInteger(1, blocks).mod(ONES).longValue();
  }

  private FitsFile add(List<String> first, String[] more, String data) {
    String padded = data + "\0".repeat(Math.floorMod(-data.length(), 2880));
    String cards =
        Stream.of(
                first.stream(),
                Arrays.stream(more),
                Stream.of(
                    "DATASUM = '" + sum(bytesOf(padded)) + "'",
                    "CHECKSUM= '0000000000000000'",
                    "END"))
            .flatMap(part -> part)
            .map("%-80s"::formatted)
            .collect(Collectors.joining());
    String header = cards + " ".repeat(Math.floorMod(-cards.length(), 2880));
    header = header.replace("0".repeat(16), cancel(sum(bytesOf(header + padded))));
    headers.append(header);
    bytes.append(header).append(padded);
    return this;
  }

  /** Spreads each byte of the complement over four characters, punctuation or not. */
  private static String cancel(long sum) {
    char[] text = new char[16];
    for (int i = 0; i < 16; i++) {
      int value = (int) (~sum >>> (24 - 8 * (i % 4))) & 0xff;
      text[(i + 1) % 16] = (char) ('0' + (value + i / 4) / 4);
    }
    return new String(text);
  }

  private static byte[] bytesOf(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }
}
