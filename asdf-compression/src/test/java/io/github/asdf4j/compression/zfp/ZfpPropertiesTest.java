package io.github.asdf4j.compression.zfp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.compression.zfp.Zfp.Order;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ZfpPropertiesTest {
  private static Zfp any(Random random, ZfpMode mode) {
    Kind type = Samples.TYPES.get(random.nextInt(4));
    Zfp zfp =
        Zfp.of(type, mode, random.nextBoolean() ? Order.C : Order.FORTRAN, Samples.shape(random));
    return random.nextInt(4) == 0 ? zfp.withoutHeader() : zfp;
  }

  private static byte[] encodeSample(Random random, Zfp zfp) {
    return zfp.encode(Samples.values(random, zfp.type(), zfp.shape()));
  }

  @Property(tries = 200, seed = "1")
  void reversibleModeKeepsEveryBitWithinTheStatedSize(@ForAll long seed) {
    Random random = new Random(seed);
    Zfp zfp = any(random, ZfpMode.reversible());
    ByteBuffer values = Samples.noise(random, zfp.type(), zfp.shape());
    ByteBuffer stream = ByteBuffer.allocateDirect((int) zfp.maxEncodedSize() + 3).position(3);
    stream.limit(3 + zfp.encode(values, stream));
    assertEquals(values, zfp.decode(stream));
  }

  @Property(tries = 400, seed = "2")
  void aRegionIsPartOfTheWhole(@ForAll long seed) {
    Random random = new Random(seed);
    Zfp zfp = any(random, random.nextBoolean() ? ZfpMode.rate(7.3) : Samples.mode(random));
    ByteBuffer stream = ByteBuffer.wrap(encodeSample(random, zfp));
    Zfp reader = zfp.withBufferOrder(Order.C);
    ByteBuffer whole = reader.decode(stream);
    long[] shape = zfp.shape();
    long[] start = Arrays.stream(shape).map(random::nextLong).toArray();
    long[] lengths = new long[shape.length];
    Arrays.setAll(lengths, axis -> 1 + random.nextLong(shape[axis] - start[axis]));
    ByteBuffer part = Samples.noise(random, zfp.type(), lengths);
    reader.decodeRegion(stream, start, lengths, part);
    int size = Datatype.of(zfp.type()).size();
    for (int i = 0; i < Samples.count(lengths); i++) {
      long index = 0;
      long stride = 1;
      long rest = i;
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        index += (start[axis] + rest % lengths[axis]) * stride;
        rest /= lengths[axis];
        stride *= shape[axis];
      }
      assertEquals(whole.slice((int) index * size, size), part.slice(i * size, size));
    }
  }

  @Property(tries = 200, seed = "3")
  void slabsComeAsSoonAsTheirBytesDo(@ForAll long seed) {
    Random random = new Random(seed);
    Zfp zfp = any(random, ZfpMode.rate(random.nextDouble(0.25, 40)));
    byte[] stream = encodeSample(random, zfp);
    ByteBuffer whole = zfp.decode(ByteBuffer.wrap(stream));
    ByteBuffer seen = ByteBuffer.allocate(whole.capacity());
    zfp.decodeSlabs(trickle(stream, stream.length), seen::put);
    assertEquals(whole, seen.flip());

    int cut = random.nextInt(Math.max(1, stream.length - 8));
    seen.clear();
    assertThrows(
        DamagedFileException.class, () -> zfp.decodeSlabs(trickle(stream, cut), seen::put));
    int complete = Samples.buffer(zfp.type(), zfp.completeShape(cut)).capacity();
    assertEquals(whole.slice(0, complete), seen.flip());
  }

  private static InputStream trickle(byte[] bytes, int length) {
    return new ByteArrayInputStream(bytes, 0, length) {
      @Override
      public synchronized int read(byte[] into, int at, int count) {
        return super.read(into, at, Math.min(count, 37));
      }
    };
  }

  @Property(tries = 1500, seed = "4")
  void damageGivesValuesOrOurOwnException(@ForAll long seed) {
    Random random = new Random(seed);
    Kind type = Samples.TYPES.get(random.nextInt(4));
    byte[] stream =
        encodeSample(random, Zfp.of(type, Samples.mode(random), Order.C, Samples.shape(random)));
    for (int i = random.nextInt(4); i >= 0; i--) {
      int at = random.nextInt(random.nextBoolean() ? 12 : stream.length);
      stream[at] = (byte) (stream[at] ^ (1 << random.nextInt(8)));
    }
    try {
      Zfp zfp = Zfp.readHeader(ByteBuffer.wrap(stream), Order.C);
      assertTrue(zfp.decode(ByteBuffer.wrap(stream)).hasRemaining());
    } catch (AsdfException e) {
      assertFalse(e.getMessage().isBlank());
    }
  }
}
