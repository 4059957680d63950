package io.github.asdf4j.internal.write;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells whether views may take their whole block along, or would carry hidden bytes with it. */
final class ShownBytes {
  private ShownBytes() {}

  /** Whether some views of one storage are sure to show every byte of it between them. */
  static boolean coverAll(List<StridedArray> views) {
    long end = 0;
    for (View view :
        views.stream()
            .filter(ShownBytes::hasNoGaps)
            .map(StridedArray::view)
            .sorted(Comparator.comparingLong(View::lowestByte))
            .toList()) {
      if (view.lowestByte() <= end) {
        end = Math.max(end, view.endByte());
      }
    }
    return end == views.get(0).origin().storage().decodedSize();
  }

  /** Whether the elements fill one run of bytes, in whatever order. */
  private static boolean hasNoGaps(StridedArray array) {
    long[] shape = array.shape();
    long[] strides = Arrays.stream(array.view().strides()).map(Math::abs).toArray();
    long run = array.datatype().size();
    for (int axis :
        IntStream.range(0, shape.length)
            .boxed()
            .sorted(Comparator.comparingLong(axis -> strides[axis]))
            .toList()) {
      if (shape[axis] == 0 || (shape[axis] > 1 && strides[axis] > run)) {
        return false;
      }
      run += (shape[axis] - 1) * strides[axis];
    }
    return true;
  }

  /** Whether the views include each that the file had of their block, so that none was removed. */
  static boolean includeAll(List<StridedArray> views, List<TreeNode> earlier) {
    Set<String> layouts = views.stream().map(ShownBytes::layout).collect(Collectors.toSet());
    try {
      return earlier.stream()
          .allMatch(node -> layouts.contains(layout((StridedArray) node.asArray())));
    } catch (AsdfException unreadable) {
      return false;
    }
  }

  private static String layout(StridedArray array) {
    View view = array.view();
    return array.datatype().size()
        + Arrays.toString(array.shape())
        + view.offset()
        + Arrays.toString(view.strides());
  }
}
