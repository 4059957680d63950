package io.github.asdf4j.internal.concurrent;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkersTest {
  @ParameterizedTest
  @CsvSource({"1, 5, 7", "2, 40, 9", "4, 2, 100", "4, 6, 1", "3, 3, 0"})
  void nestedLoopsRunEachTaskOnce(int threads, int outer, int inner) {
    Queue<Long> done = new ConcurrentLinkedQueue<>();
    Workers.forEach(
        threads, outer, i -> Workers.forEach(threads, inner, j -> done.add(i * inner + j)));
    assertEquals(
        LongStream.range(0, (long) outer * inner).boxed().toList(),
        done.stream().sorted().toList());
  }

  @ParameterizedTest
  @CsvSource({"1, 30", "2, 30", "8, 3"})
  void nestedLoopsThrowTheFailureThatOneThreadWouldMeetFirst(int threads, int outer) {
    Throwable thrown =
        assertThrows(
            IllegalStateException.class,
            () ->
                Workers.forEach(
                    threads, outer, i -> Workers.forEach(threads, 20, j -> failLate(i, j))));
    assertEquals("1 11", thrown.getMessage());
  }

  private static void failLate(long i, long j) {
    if (i > 0 && j > 10) {
      throw new IllegalStateException(i + " " + j);
    }
  }
}
