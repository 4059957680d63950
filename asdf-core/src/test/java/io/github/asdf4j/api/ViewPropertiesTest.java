package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.spi.PieceGrid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Any view of any layout in any pieces reads as a naive model says it should. */
class ViewPropertiesTest {
  private static final String SEED = "20240229";

  @Property(seed = SEED, tries = 1500, shrinking = ShrinkingMode.OFF)
  void aWholeReadMatchesTheModel(@ForAll Random random) {
    View view = new View(random, false);
    assertEquals(
        view.model.shape(),
        Arrays.stream(view.array.shape()).mapToObj(Math::toIntExact).toList(),
        view.story);
    assertArrayEquals(view.bytes(), Sample.bytesOf(view.array), view.story);
    assertArrayEquals(view.longs(), view.array.readLongs(), view.story);
    assertArrayEquals(view.longs(), view.readInOwnWidth(), view.story);
  }

  @Property(seed = SEED, tries = 1000, shrinking = ShrinkingMode.OFF)
  void aRangeReadMatchesTheModel(@ForAll Random random) {
    checkRange(new View(random, false), random);
  }

  @Property(seed = SEED, tries = 1000, shrinking = ShrinkingMode.OFF)
  void aCursorMatchesTheModelHoweverItIsRead(@ForAll Random random) {
    checkCursor(new View(random, false), random, 20);
  }

  @Property(seed = SEED, tries = 6, shrinking = ShrinkingMode.OFF)
  void viewsOfMegabytesMatchTheModel(@ForAll Random random) {
    View view = new View(random, true);
    assertArrayEquals(view.longs(), view.readInOwnWidth(), view.story);
    checkRange(view, random);
    checkCursor(view, random, 100_000);
  }

  private static void checkRange(View view, Random random) {
    long[] expected = view.longs();
    int start = random.nextInt(expected.length + 1);
    long[] into = new long[random.nextInt(expected.length - start + 1)];
    Arrays.fill(into, -1);
    view.array.read(start, into);
    assertArrayEquals(Arrays.copyOfRange(expected, start, start + into.length), into, view.story);

    int length = into.length * view.width;
    ByteBuffer buffer = ByteBuffer.allocate(length + 5).position(3).limit(3 + length);
    view.array.read(start, buffer);
    assertFalse(buffer.hasRemaining());
    assertEquals(
        ByteBuffer.wrap(view.bytes(), start * view.width, length), buffer.position(3), view.story);
  }

  private static void checkCursor(View view, Random random, int longestRead) {
    long[] expected = view.longs();
    byte[] bytes = view.bytes();
    try (ArrayCursor cursor = view.array.cursor()) {
      for (int at = 0; at < expected.length; ) {
        assertEquals(expected.length - at, cursor.remaining());
        int wanted = 1 + random.nextInt(longestRead);
        int count = Math.min(wanted, expected.length - at);
        if (random.nextBoolean()) {
          long[] into = new long[wanted];
          assertEquals(count, cursor.read(into));
          assertArrayEquals(
              Arrays.copyOfRange(expected, at, at + count), Arrays.copyOf(into, count), view.story);
        } else if (random.nextInt(4) > 0) {
          ByteBuffer into = ByteBuffer.allocate((wanted + 1) * view.width - 1);
          assertEquals(count, cursor.read(into));
          assertEquals(
              ByteBuffer.wrap(bytes, at * view.width, count * view.width), into.flip(), view.story);
        } else {
          ByteBuffer batch = cursor.readBatch();
          count = batch.remaining() / view.width;
          assertTrue(count > 0);
          assertEquals(ByteOrder.LITTLE_ENDIAN, batch.order());
          assertEquals(
              ByteBuffer.wrap(bytes, at * view.width, count * view.width), batch, view.story);
        }
        at += count;
      }
      assertEquals(0, cursor.read(new long[1]));
      assertFalse(cursor.readBatch().hasRemaining());
    }
  }

  /** A random view of random integers, beside its model. */
  private static final class View {
    private final Random random;
    private final int width;
    private final boolean bigEndian;
    private final byte[] block;
    private ModelArray model;
    private NdArray array;
    private String story;

    View(Random random, boolean large) {
      this.random = random;
      width = large ? 8 : 1 << random.nextInt(4);
      bigEndian = random.nextBoolean();
      List<Integer> shape =
          large
              ? List.of(random.nextInt(700, 900), random.nextInt(700, 900))
              : random.ints(random.nextInt(5), random.nextInt(10) == 0 ? 0 : 1, 8).boxed().toList();
      boolean packed = random.nextBoolean();
      int[] strides = strides(shape, packed);
      int offset = packed ? 0 : random.nextInt(10);
      int size = offset + width;
      for (int axis = 0; axis < strides.length; axis++) {
        int reach = Math.max(0, shape.get(axis) - 1) * strides[axis];
        offset += Math.max(0, -reach);
        size += Math.abs(reach);
      }
      block = new byte[size];
      random.nextBytes(block);
      model = ModelArray.strided(shape, offset, strides);
      story =
          "{source: 0, datatype: int%d, byteorder: %s, shape: %s, offset: %d, strides: %s}"
              .formatted(
                  8 * width, bigEndian ? "big" : "little", shape, offset, Arrays.toString(strides));
      Sample sample = store(Sample.tree("a: " + Sample.NDARRAY + story), packed, large);
      array = sample.a(ReadOptions.defaults().withThreads(1 + random.nextInt(3)));
      for (int slices = random.nextInt(large ? 2 : 3);
          slices > 0 && !model.shape().isEmpty();
          slices--) {
        slice(large);
      }
    }

    /** C order, or else axes in any order and direction, with gaps or overlaps. */
    private int[] strides(List<Integer> shape, boolean packed) {
      List<Integer> axes = new ArrayList<>(ModelArray.indices(shape.size(), null, null, -1));
      if (!packed) {
        Collections.shuffle(axes, random);
      }
      int[] strides = new int[shape.size()];
      int stride = width;
      for (int axis : axes) {
        stride =
            packed || random.nextBoolean() ? stride : Math.max(1, stride + random.nextInt(-3, 6));
        strides[axis] = packed || random.nextBoolean() ? stride : -stride;
        stride *= Math.max(1, shape.get(axis));
      }
      return strides;
    }

    private Sample store(Sample sample, boolean packed, boolean large) {
      int storage = random.nextInt(5);
      story += ", storage " + storage;
      if (storage < 2) {
        return storage == 0 ? sample.block(block) : sample.zlib(block);
      }
      List<Integer> lengths = new ArrayList<>(List.of(block.length));
      if (storage > 2 && packed && !model.offsets().isEmpty() && !model.shape().isEmpty()) {
        lengths = new ArrayList<>(model.shape());
        lengths.set(lengths.size() - 1, lengths.get(lengths.size() - 1) * width);
      } else if (storage > 2) {
        // Tiles that have nothing to do with the array's own axes.
        int rows =
            IntStream.of(7, 5, 4, 3, 2, 1)
                .filter(n -> block.length % n == 0)
                .findFirst()
                .orElseThrow();
        lengths = List.of(rows, block.length / rows);
      }
      long[][] edges = lengths.stream().map(this::edges).toArray(long[][]::new);
      int runBytes = large ? 65_537 : 1 + random.nextInt(40);
      story += ", edges " + Arrays.deepToString(edges) + ", runs of " + runBytes;
      return new GridCodec.Cut(PieceGrid.ofEdges(edges), runBytes, random.nextBoolean())
          .addBlock(sample, block);
    }

    private long[] edges(int length) {
      return LongStream.concat(LongStream.of(0, length), random.longs(random.nextInt(8), 0, length))
          .distinct()
          .sorted()
          .toArray();
    }

    private void slice(boolean large) {
      List<String> choices = new ArrayList<>();
      for (int axis = random.nextInt(model.shape().size()); axis >= 0; axis--) {
        int length = model.shape().get(axis);
        if (!large && length > 0 && random.nextInt(5) == 0) {
          int index = random.nextInt(-length, length);
          model = model.pick(axis, index);
          choices.add(0, String.valueOf(index));
        } else {
          Integer start =
              large || random.nextInt(3) > 0 ? null : random.nextInt(-length - 2, length + 3);
          Integer end = random.nextInt(3) > 0 ? null : random.nextInt(-length - 2, length + 3);
          int step =
              (random.nextBoolean() ? 1 : 1 + random.nextInt(3))
                  * (random.nextInt(4) == 0 ? -1 : 1);
          model = model.take(axis, ModelArray.indices(length, start, end, step));
          choices.add(
              0, Objects.toString(start, "") + ":" + Objects.toString(end, "") + ":" + step);
        }
      }
      story += ", slice " + choices;
      array = array.slice(String.join(", ", choices));
    }

    byte[] bytes() {
      return model.bytes(block, width, bigEndian);
    }

    long[] longs() {
      byte[] bytes = bytes();
      long[] values = new long[model.offsets().size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = bytes[(i + 1) * width - 1];
        for (int place = width - 2; place >= 0; place--) {
          values[i] = (values[i] << 8) | (bytes[i * width + place] & 0xFF);
        }
      }
      return values;
    }

    /** The read that needs no widening, which is the tuned one. */
    long[] readInOwnWidth() {
      Object values =
          switch (width) {
            case 1 -> array.readBytes();
            case 2 -> array.readShorts();
            case 4 -> array.readInts();
            default -> array.readLongs();
          };
      long[] longs = new long[java.lang.reflect.Array.getLength(values)];
      Arrays.setAll(longs, i -> java.lang.reflect.Array.getLong(values, i));
      return longs;
    }
  }
}
