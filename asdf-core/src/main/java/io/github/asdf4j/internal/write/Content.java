package io.github.asdf4j.internal.write;

import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.StridedArray;
import java.util.Arrays;
import java.util.List;

/**
 * The plain data of a block that is to be encoded.
 *
 * @param source the array whose packed elements are the block's bytes
 * @param elements how an encoder should see those bytes
 * @param shape their shape, with one axis or more
 */
record Content(StridedArray source, Encoding elements, List<Long> shape) {
  /** The values of an array, written out in C order and little-endian. */
  static Content valuesOf(StridedArray array) {
    return new Content(array, Encoding.of(array.datatype(), false), axes(array));
  }

  /** All the bytes that an array views, as they are. */
  static Content bytesUnder(StridedArray array) {
    StridedArray bytes = StridedArray.ofBytes(array.origin());
    int itemSize = array.datatype().size();
    if (array.isWhole()) {
      return new Content(bytes, array.encoding(), axes(array));
    } else if (itemSize > 0 && bytes.size() % itemSize == 0) {
      return new Content(bytes, array.encoding(), List.of(bytes.size() / itemSize));
    }
    return valuesOf(bytes);
  }

  private static List<Long> axes(StridedArray array) {
    return array.shape().length == 0 ? List.of(1L) : Arrays.stream(array.shape()).boxed().toList();
  }

  long size() {
    return source.size() * source.datatype().size();
  }
}
