package io.github.asdf4j.cli;

import static io.github.asdf4j.cli.CheckedFile.POINTER;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.internal.io.SourceView;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A check costs no second pass. Each decoding reads its stored bytes, so counting those shows it.
 */
class CheckCostTest {
  private static final int ROWS = 5000;
  private static final int[] VALUES = CheckedFile.values(ROWS);

  @TempDir Path folder;

  /** It passes for a local file, so that no temporary copy hides a second decoding. */
  record Counted(ByteSource viewed, AtomicLong bytes) implements SourceView {
    @Override
    public String name() {
      return viewed.name();
    }

    @Override
    public long size() {
      return viewed.size();
    }

    @Override
    public void read(long offset, ByteBuffer into) {
      bytes.addAndGet(into.remaining());
      viewed.read(offset, into);
    }
  }

  private static double passes(byte[] bytes, ReadOptions options, Consumer<AsdfFile> use) {
    Counted source = new Counted(CheckedFile.source(bytes), new AtomicLong());
    try (AsdfFile file = Asdf.open(source, options)) {
      file.blocks();
      source.bytes.set(0);
      use.accept(file);
    }
    return (double) source.bytes.get() / bytes.length;
  }

  private static void assertOnce(double passes) {
    assertTrue(passes > 0.9 && passes < 1.05, passes + " passes");
  }

  private static NdArray array(AsdfFile file) {
    return file.tree().at(POINTER).asArray();
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"BZP2", "XZ"})
  void eachByteIsFetchedAndDecodedOnce(CheckedFile kind) throws IOException {
    byte[] bytes = kind.bytes(VALUES);
    ReadOptions options = ReadOptions.defaults().withThreads(3);
    assertOnce(passes(bytes, options, file -> assertArrayEquals(VALUES, array(file).readInts())));
    WriteOptions lz4 = WriteOptions.defaults().withCodec("zstd:level=1");
    Path output = folder.resolve("out.asdf");
    assertOnce(passes(bytes, options, file -> Asdf.write(file.tree(), output, lz4)));
    int[] middle = Arrays.copyOfRange(VALUES, 2000 * CheckedFile.WIDTH, 2010 * CheckedFile.WIDTH);
    double sliced =
        passes(
            bytes,
            options,
            file -> assertArrayEquals(middle, array(file).slice("2000:2010").readInts()));
    assertTrue(sliced < 1.05, sliced + " passes");

    try (FileServer server = new FileServer()) {
      server.serve(CheckedFile.source(bytes));
      try (AsdfFile file = Asdf.open(URI.create(server.url("a.asdf")));
          ArrayCursor cursor = array(file).cursor()) {
        int[] streamed = new int[VALUES.length];
        cursor.read(streamed);
        assertArrayEquals(VALUES, streamed);
      }
      assertTrue(server.fraction() < 1.1, server.fraction() + " of the file was sent");
      server.serve(CheckedFile.source(bytes));
      Run.output("convert", server.url("a.asdf"), folder.resolve("out.npy"));
      assertTrue(server.fraction() < 1.1, server.fraction() + " of the file was sent");
    }
  }

  @Test
  void aBlockIsCheckedOnceForEachOpenFile() {
    Consumer<AsdfFile> slices =
        file -> {
          for (int row = 0; row < ROWS; row += 500) {
            assertEquals(
                VALUES[row * CheckedFile.WIDTH], array(file).slice(row + "").readInts()[0]);
          }
        };
    assertOnce(passes(CheckedFile.NONE.bytes(VALUES), ReadOptions.defaults(), slices));
  }

  @Test
  void aTileCostsWhatItDoesUnchecked() {
    byte[] bytes = CheckedFile.NCDX_TILED.bytes(VALUES);
    Consumer<AsdfFile> cutout = file -> array(file).slice("100:110,100:110").readInts();
    double unchecked = passes(bytes, ReadOptions.defaults().withVerify(false), cutout);
    assertEquals(unchecked, passes(bytes, ReadOptions.defaults(), cutout));
    assertTrue(unchecked < 0.01, unchecked + " passes");
  }
}
