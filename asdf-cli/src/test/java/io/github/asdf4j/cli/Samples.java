package io.github.asdf4j.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes small files for tests. */
final class Samples {
  private Samples() {}

  /** A file with a tree, in which {@code !array} stands for the tag, and uncompressed blocks. */
  static Path file(Path folder, String tree, byte[]... blocks) throws IOException {
    Path file = Files.createTempFile(folder, "sample", ".asdf");
    String text =
        "#ASDF 1.0.0\n#ASDF_STANDARD 1.6.0\n%YAML 1.1\n%TAG ! tag:stsci.edu:asdf/\n---\n"
            + tree.replace("!array", "!core/ndarray-1.1.0").stripTrailing()
            + "\n...\n";
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
      for (byte[] block : blocks) {
        ByteBuffer header =
            ByteBuffer.allocate(54).putInt(0xd3424c4b).putShort((short) 48).putLong(0);
        out.write(header.putLong(block.length).putLong(block.length).putLong(block.length).array());
        out.write(block);
      }
    }
    return file;
  }

  /** The names in a folder, hidden ones too, in order. */
  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  /** The pointer, shape, datatype and digest of each array. */
  static String digests(Path file) {
    String line = Run.output("arrays", file, "--sha256", "--json", "--verify");
    return line.substring(line.indexOf("\"arrays\""));
  }

  static Path testdata(String name) {
    return Path.of(System.getProperty("project.root"), "testdata", name);
  }
}
