package io.github.asdf4j.bench;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

/** What a task read, kept so that it can be compared with the peer's once the clock has stopped. */
interface Values {
  /** Adds the values to a checksum, in order and little-endian. */
  void addTo(Checksum checksum);

  default long crc() {
    CRC32 crc = new CRC32();
    addTo(crc);
    return crc.getValue();
  }

  /** Reads an array into a new Java array of the same width. */
  static Values read(NdArray source) {
    NdArray array = source.asSigned();
    return switch (array.datatype().kind()) {
      case INT16 -> {
        short[] values = array.readShorts();
        yield packed(array, bytes -> bytes.asShortBuffer().put(values));
      }
      case INT32 -> {
        int[] values = array.readInts();
        yield packed(array, bytes -> bytes.asIntBuffer().put(values));
      }
      case INT64 -> {
        long[] values = array.readLongs();
        yield packed(array, bytes -> bytes.asLongBuffer().put(values));
      }
      case FLOAT32 -> {
        float[] values = array.readFloats();
        yield packed(array, bytes -> bytes.asFloatBuffer().put(values));
      }
      default -> throw new IllegalArgumentException("no workload has " + array.datatype());
    };
  }

  /** Each of the parts in turn. */
  static Values joined(List<Values> parts) {
    return checksum -> parts.forEach(part -> part.addTo(checksum));
  }

  /** The scalars below a node in tree order: text as UTF-8, and all else as a double. */
  static Values scalarsOf(Node root) {
    return checksum ->
        root.walk(
            (pointer, node) -> {
              if (node instanceof ScalarNode scalar) {
                checksum.update(bytesOf(scalar));
              }
              return true;
            });
  }

  private static byte[] bytesOf(ScalarNode scalar) {
    if (scalar.value() instanceof String text) {
      return text.getBytes(StandardCharsets.UTF_8);
    }
    double number = scalar.value() instanceof Boolean flag ? (flag ? 1 : 0) : scalar.asDouble();
    return littleEndian(Double.BYTES).putDouble(number).array();
  }

  private static Values packed(NdArray array, Consumer<ByteBuffer> packer) {
    return checksum -> {
      ByteBuffer bytes = littleEndian(Math.toIntExact(array.size() * array.datatype().size()));
      packer.accept(bytes);
      checksum.update(bytes);
    };
  }

  private static ByteBuffer littleEndian(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
