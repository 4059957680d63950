package io.github.asdf4j.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A Zarr array as one input: a digit that picks the file names, metadata, NUL, and a chunk. */
final class ZarrInput {
  private record Names(String metadata, String chunk) {}

  private static final List<Names> NAMES =
      List.of(
          new Names(".zarray", "0"),
          new Names(".zarray", "0.0"),
          new Names(".zarray", "0.0.0"),
          new Names(".zarray", "0/0"),
          new Names("zarr.json", "c/0"),
          new Names("zarr.json", "c/0/0"),
          new Names("zarr.json", "c/0/0/0"),
          new Names(".zgroup", ".zattrs"));

  private ZarrInput() {}

  static Optional<byte[]> pack(Path folder) throws IOException {
    for (int i = 0; i < NAMES.size(); i++) {
      Path metadata = folder.resolve(NAMES.get(i).metadata());
      Path chunk = folder.resolve(NAMES.get(i).chunk());
      if (Files.isRegularFile(metadata) && Files.isRegularFile(chunk)) {
        byte[] text = Files.readAllBytes(metadata);
        byte[] bytes = Files.readAllBytes(chunk);
        ByteBuffer input = ByteBuffer.allocate(text.length + bytes.length + 2);
        return Optional.of(input.put((byte) ('0' + i)).put(text).put((byte) 0).put(bytes).array());
      }
    }
    return Optional.empty();
  }

  static void unpack(byte[] input, Consumer<Path> reader) {
    if (input.length == 0) {
      return;
    }
    Names names = NAMES.get(Math.floorMod(input[0] - '0', NAMES.size()));
    int end = 1;
    while (end < input.length && input[end] != 0) {
      end++;
    }
    try {
      Path store = Files.createTempDirectory("fuzz");
      Path metadata =
          Files.write(store.resolve(names.metadata()), Arrays.copyOfRange(input, 1, end));
      Path chunk = store.resolve(names.chunk());
      Files.createDirectories(chunk.getParent());
      Files.write(chunk, Arrays.copyOfRange(input, Math.min(end + 1, input.length), input.length));
      try {
        reader.accept(store);
      } finally {
        Files.delete(metadata);
        for (Path path = chunk; path.startsWith(store); path = path.getParent()) {
          Files.delete(path);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
