package io.github.asdf4j.internal.check;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.concurrent.HeldBytes;
import io.github.asdf4j.internal.concurrent.Workers;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class OrderedBytesTest {
  @Property(tries = 60, seed = "20")
  void everyByteIsHandedOnOnceAndInOrder(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 16) int threads,
      @ForAll @IntRange(min = 1000, max = 300_000) int pieceBytes,
      @ForAll boolean crowded) {
    byte[] content = new byte[2_000_003];
    new Random(seed).nextBytes(content);
    ByteBuffer handed = ByteBuffer.allocate(content.length);
    // Other checks of the file may have taken nearly all the room.
    long othersHold = crowded ? 2 * HeldBytes.BUDGET - 100_000 : 0;
    AtomicLong held = new AtomicLong(othersHold);
    int pieces = content.length / pieceBytes + 1;
    OrderedBytes bytes = new OrderedBytes(NdArray.of(content), pieces, handed::put, held);
    Workers.forEach(
        threads,
        pieces,
        piece -> {
          // A piece may be skipped, begin late, or reach into the one before it.
          Random random = new Random(seed + 7919 * piece);
          int to = (int) Math.min(content.length, (piece + 1) * pieceBytes);
          int from = Math.max(0, (int) piece * pieceBytes + random.nextInt(200) - 100);
          if (from < to && random.nextInt(10) > 0) {
            bytes.during(
                piece,
                () -> {
                  bytes.offer(from, ByteBuffer.wrap(content, from, to - from));
                  bytes.fetchGaps(256);
                });
          }
        });
    bytes.fetchUpTo(content.length);
    assertEquals(content.length, handed.position());
    assertArrayEquals(content, handed.array());
    assertEquals(othersHold, held.get());
  }

  @Test
  void othersGoOnWhileOneHashes() {
    byte[] content = {1, 2, 3, 4};
    ByteBuffer handed = ByteBuffer.allocate(content.length);
    CompletableFuture<Boolean> begun = new CompletableFuture<>();
    CompletableFuture<Boolean> resume = new CompletableFuture<>();
    OrderedBytes bytes =
        new OrderedBytes(
            NdArray.of(content),
            2,
            run -> {
              begun.complete(true);
              assertTrue(resume.join());
              handed.put(run);
            },
            new AtomicLong());
    CompletableFuture<Void> hasher =
        CompletableFuture.runAsync(() -> bytes.offer(0, ByteBuffer.wrap(content, 0, 2)));
    assertTrue(begun.join());
    bytes.offer(2, ByteBuffer.wrap(content, 2, 2));
    assertEquals(0, bytes.taken());
    resume.complete(true);
    hasher.join();
    assertArrayEquals(content, handed.array());
  }
}
