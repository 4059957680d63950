package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One open file on disk, shared by threads. The time-out only turns a deadlock into a failure. */
@Timeout(120)
class ThreadsTest {
  private static final int THREADS = 8;
  private static final int[] VALUES = IntStream.range(0, 300_000).toArray();

  @TempDir Path folder;

  private AsdfFile open(String storage) throws IOException {
    byte[] data = Sample.ints(VALUES);
    Sample tree = Sample.array("datatype: int32, shape: [" + VALUES.length + "]");
    Sample sample =
        switch (storage) {
          case "plain" -> tree.block(data);
          case "zlib" -> tree.zlib(data);
          default -> GridCodec.Cut.every(50_001, data.length).addBlock(tree, data);
        };
    Path path = sample.withChecksumOf(data).writeTo(folder.resolve(Sample.NAME));
    return Asdf.open(path, ReadOptions.defaults().withThreads(3).withVerify(true));
  }

  private static void readAtRandom(AsdfFile file, Random random) {
    int start = random.nextInt(VALUES.length);
    int[] into = new int[random.nextInt(VALUES.length - start + 1)];
    NdArray array = file.arrays().get("/a");
    if (random.nextBoolean()) {
      array.read(start, into);
    } else {
      try (ArrayCursor cursor = array.slice(start + ":").cursor()) {
        assertEquals(into.length, cursor.read(into));
      }
    }
    assertArrayEquals(Arrays.copyOfRange(VALUES, start, start + into.length), into);
  }

  /** An interrupted read may finish or be refused, but it leaves the thread interrupted. */
  private static void readInterrupted(AsdfFile file, Random random) {
    Thread.currentThread().interrupt();
    try {
      readAtRandom(file, random);
    } catch (CancelledException refusal) {
      assertTrue(refusal.getMessage().contains("interrupt"), refusal.getMessage());
    }
    assertTrue(Thread.interrupted());
  }

  private static void readTogether(AsdfFile file, int interruptedThreads) throws Exception {
    CyclicBarrier start = new CyclicBarrier(THREADS);
    List<Callable<Void>> readers = new ArrayList<>();
    for (int thread = 0; thread < THREADS; thread++) {
      Random random = new Random(thread);
      BiConsumer<AsdfFile, Random> read =
          thread < interruptedThreads ? ThreadsTest::readInterrupted : ThreadsTest::readAtRandom;
      readers.add(
          () -> {
            start.await();
            for (int i = 0; i < 10; i++) {
              read.accept(file, random);
            }
            return null;
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Void> reader : pool.invokeAll(readers)) {
        reader.get();
      }
    } finally {
      pool.shutdown();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "zlib", "pieces"})
  void eightThreadsGetTheRightValues(String storage) throws Exception {
    try (AsdfFile file = open(storage)) {
      readTogether(file, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "zlib", "pieces"})
  void interruptedReadersDoNotBreakTheOthers(String storage) throws Exception {
    try (AsdfFile file = open(storage)) {
      readTogether(file, 2);
      assertArrayEquals(VALUES, file.arrays().get("/a").readInts());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "zlib", "pieces"})
  void aClosedFileGivesNoMoreValues(String storage) throws IOException {
    NdArray array;
    try (AsdfFile file = open(storage)) {
      array = file.arrays().get("/a");
      assertArrayEquals(new int[] {0}, array.slice("0").readInts());
    }
    String message = assertThrows(RuntimeException.class, array::readInts).getMessage();
    assertTrue(message.contains("closed"), message);
  }
}
