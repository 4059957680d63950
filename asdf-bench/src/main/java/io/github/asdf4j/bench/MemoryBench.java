package io.github.asdf4j.bench;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** Times the decoding of a file's array of bytes, from memory into a buffer that is reused. */
final class MemoryBench {
  private MemoryBench() {}

  /** Takes the effort, the file and the number of threads. */
  public static void main(String[] args) throws IOException {
    ByteSource bytes =
        ByteSource.of(args[1], ByteBuffer.wrap(Files.readAllBytes(Path.of(args[1]))));
    ReadOptions options = ReadOptions.defaults().withThreads(Integer.parseInt(args[2]));
    try (AsdfFile file = Asdf.open(bytes, options)) {
      NdArray array = file.tree().at("/data").asArray();
      ByteBuffer values = ByteBuffer.allocateDirect((int) array.size());
      Stopwatch.Timing<ByteBuffer> timing =
          Stopwatch.parse(args[0])
              .time(
                  () -> {
                    array.read(0, values.clear());
                    return values;
                  });
      CRC32 crc = new CRC32();
      crc.update(timing.result().clear());
      timing.print(crc.getValue());
    }
  }
}
