package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes and recompresses 5 GiB in a heap of 256 MiB. Long runs keep the files small. */
class LargeSaveTest {
  private static final long COUNT = (5L << 30) / Long.BYTES;
  private static final int RUN = 1 << 14;

  @Test
  void needsNoMoreThanASmallHeap(@TempDir Path folder) throws IOException, InterruptedException {
    Path first = folder.resolve("first.asdf");
    Path second = folder.resolve("second.asdf");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                WriteAndRecompress.class.getName(),
                first.toString(),
                second.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);

    try (AsdfFile file = Asdf.open(second)) {
      NdArray array = file.tree().at("/data").asArray();
      assertEquals("ncdx", array.block().orElseThrow().label());
      assertEquals(COUNT, array.size());
      // Each window lies across a multiple of 1 GiB, where 32-bit offsets would wrap, or ends
      // there.
      for (long border = COUNT / 5; border <= COUNT; border += COUNT / 5) {
        long from = border - 3 * RUN;
        long to = Math.min(COUNT, border + 3 * RUN);
        long[] expected = LongStream.range(from, to).map(i -> i / RUN).toArray();
        assertArrayEquals(expected, array.slice(from + ":" + to).readLongs());
      }
    }
  }

  static final class WriteAndRecompress {
    private WriteAndRecompress() {}

    public static void main(String[] args) {
      NdArray array =
          NdArray.produced(
              Datatype.of(Datatype.Kind.INT64), new long[] {COUNT}, WriteAndRecompress::fill);
      WriteOptions options = WriteOptions.defaults();
      Asdf.write(Node.of(Map.of("data", array)), Path.of(args[0]), options.withCodec("lz4"));
      try (AsdfFile file = Asdf.open(Path.of(args[0]))) {
        Asdf.write(file.tree(), Path.of(args[1]), options.withCodec("blosc:cname=lz4"));
      }
    }

    private static void fill(long start, ByteBuffer into) {
      for (long i = start; into.hasRemaining(); i++) {
        into.putLong(i / RUN);
      }
    }
  }
}
