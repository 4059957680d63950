package io.github.asdf4j.bench;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Slice;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Our side of each case. Every task opens and closes its file, as the peer does. */
enum Task {
  /** Reads one array after another, each on all the threads. */
  READ {
    @Override
    Values run(Path path, ReadOptions options) {
      try (AsdfFile file = Asdf.open(path, options)) {
        return Values.joined(file.arrays().values().stream().map(Values::read).toList());
      }
    }
  },

  /** Reads as many arrays at once as there are threads, each on one. */
  READ_SIDE_BY_SIDE {
    @Override
    Values run(Path path, ReadOptions options) {
      ExecutorService pool = Executors.newFixedThreadPool(options.threads());
      try (AsdfFile file = Asdf.open(path, options.withThreads(1))) {
        List<CompletableFuture<Values>> reads =
            file.arrays().values().stream()
                .map(array -> CompletableFuture.supplyAsync(() -> Values.read(array), pool))
                .toList();
        return Values.joined(reads.stream().map(CompletableFuture::join).toList());
      } finally {
        pool.shutdown();
      }
    }
  },

  /** Passes over every array. The batches are not kept, so the check makes a pass of its own. */
  STREAM {
    @Override
    Values run(Path path, ReadOptions options) {
      stream(path, options, batch -> {});
      return checksum -> stream(path, options, checksum::update);
    }
  },

  /** Reads a small square from the middle of the first array, which is the science image. */
  CUTOUT {
    @Override
    Values run(Path path, ReadOptions options) {
      try (AsdfFile file = Asdf.open(path, options)) {
        NdArray image = file.tree().at("/data").asMap().values().iterator().next().asArray();
        return Values.read(
            image.slice(Arrays.stream(image.shape()).mapToObj(Task::middle).toArray(Slice[]::new)));
      }
    }
  },

  /** Parses the tree. */
  OPEN {
    @Override
    Values run(Path path, ReadOptions options) {
      try (AsdfFile file = Asdf.open(path, options)) {
        return Values.scalarsOf(file.tree().at("/entries"));
      }
    }
  };

  private static final int CUTOUT_SIDE = 100;

  abstract Values run(Path path, ReadOptions options);

  private static void stream(Path path, ReadOptions options, Consumer<ByteBuffer> consumer) {
    try (AsdfFile file = Asdf.open(path, options)) {
      for (NdArray array : file.arrays().values()) {
        try (ArrayCursor cursor = array.cursor()) {
          while (cursor.remaining() > 0) {
            consumer.accept(cursor.readBatch());
          }
        }
      }
    }
  }

  private static Slice middle(long length) {
    long start = Math.max(0, (length - CUTOUT_SIDE) / 2);
    return Slice.range(start, start + CUTOUT_SIDE);
  }
}
