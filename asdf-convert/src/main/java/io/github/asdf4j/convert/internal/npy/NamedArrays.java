package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.tree.Pointers;
import java.util.ArrayList;
import java.util.List;

/** Names the arrays of a selection by their paths from the mapping that holds them all. */
final class NamedArrays {
  record Named(String name, String pointer, NdArray array) {}

  private NamedArrays() {}

  /** The parameters of world coordinates are no data, and are left out. */
  static List<Named> of(Conversion conversion) {
    List<Located> arrays =
        conversion.selected().stream()
            .flatMap(at -> at.dataArrays().stream())
            .filter(
                conversion
                    .input()
                    .root()
                    .wcsParameters()
                    .negate()
                    .or(conversion.selected()::contains))
            .distinct()
            .toList();
    if (arrays.isEmpty()) {
      throw conversion.selected().get(0).mismatch("there is no array to convert");
    }
    List<String> paths = arrays.stream().map(at -> path(conversion.input().root(), at)).toList();
    String holder = paths.get(0);
    for (String path : paths) {
      while (!holder.isEmpty() && !path.startsWith(holder + "/")) {
        holder = holder.substring(0, holder.lastIndexOf('/'));
      }
    }
    List<Named> named = new ArrayList<>();
    for (int i = 0; i < arrays.size(); i++) {
      Located at = arrays.get(i);
      String name = String.join("/", Pointers.split(paths.get(i).substring(holder.length())));
      named.add(new Named(name, at.pointer(), conversion.view().of(at)));
    }
    return named;
  }

  /** The values of a quantity or a time go by its name. */
  private static String path(Located root, Located array) {
    String pointer = array.pointer();
    String parent = pointer.substring(0, Math.max(0, pointer.lastIndexOf('/')));
    return pointer.endsWith("/value")
            && !parent.isEmpty()
            && root.node().at(parent).tag().isPresent()
        ? parent
        : pointer;
  }
}
