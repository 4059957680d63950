package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.convert.internal.format.ImportedColumns;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The arrays of a {@code .npz} archive, by their names below {@code /data}. */
public final class NpzImport implements InputFormat {
  private static final String MASK = ".mask";

  /** Holds any header of version 1. Those of later versions are rare, and may be longer. */
  private static final int HEAD_BYTES = 0xffff + 10;

  @Override
  public List<String> extensions() {
    return List.of(".npz");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    ByteSource source = location.open();
    try {
      ZipMembers zip = new ZipMembers(source, options.verify());
      List<String> leftOut = new ArrayList<>();
      Node tree = Node.of(Map.of("data", nodes(zip, source.name(), options, leftOut)));
      Runnable release =
          () -> {
            try (source) {
              zip.close();
            }
          };
      return new Input(
          location, new Located(location.name(), "", tree), null, false, leftOut, release);
    } catch (RuntimeException e) {
      source.close();
      throw e instanceof AsdfException failure ? Faults.at(failure, source.name()) : e;
    }
  }

  private static Map<String, Node> nodes(
      ZipMembers zip, String file, ReadOptions options, List<String> leftOut) {
    Map<String, NpyArray> arrays = new TreeMap<>();
    Map<String, Node> nodes = new LinkedHashMap<>();
    for (ZipMembers.Member member : zip.all()) {
      ByteBuffer head = member.peek(HEAD_BYTES);
      boolean isNpy = head.limit() > NpyHeader.MAGIC.length && head.get(0) == NpyHeader.MAGIC[0];
      String name = member.path().replaceFirst("\\.npy$", "");
      if (!isNpy && name.equals(member.path())) {
        leftOut.add("the member " + name + " is no array, and was left out");
        continue;
      } else if (nodes.containsKey(name)) {
        throw new DamagedFileException("two members are named " + name);
      }
      boolean mayBeLong = isNpy && head.get(NpyHeader.MAGIC.length) != 1;
      try {
        NpyArray array =
            NpyReader.member(
                mayBeLong ? member : ByteSource.of(member.name(), head), member, options);
        arrays.put(name, array);
        leftOut.addAll(array.assumptions(name));
        nodes.put(name, array.node(name, null));
      } catch (UnsupportedFeatureException e) {
        nodes.put(name, ImportedColumns.refused(file, options, 0, e.reason()));
      }
    }
    arrays.forEach(
        (name, array) -> {
          NpyArray mask = arrays.get(name + MASK);
          // The mask of a mask stays an array of its own.
          if (mask != null && masks(mask, array) && nodes.containsKey(name)) {
            nodes.put(name, array.node(name, mask.values()));
            nodes.remove(name + MASK);
          }
        });
    return nodes;
  }

  private static boolean masks(NpyArray mask, NpyArray array) {
    return mask.values().datatype().kind() == Datatype.Kind.BOOL8
        && Arrays.equals(mask.values().shape(), array.values().shape());
  }
}
