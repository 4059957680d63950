package io.github.asdf4j.convert.internal.zarr;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.compression.internal.zarr.DirectoryReader;
import io.github.asdf4j.compression.internal.zarr.DirectoryWriter;
import io.github.asdf4j.compression.internal.zarr.ZarrTimes;
import io.github.asdf4j.convert.internal.edit.TreeEditor;
import io.github.asdf4j.convert.internal.format.AsdfChoices;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.PlainValues;
import io.github.asdf4j.internal.tree.Pointers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lays a tree out as Zarr: what holds arrays is a group, and all else in it is attributes. */
final class ZarrExport {
  private static final Pattern UNFIT_NAME =
      Pattern.compile(
          "(?is)\\.*|__.*|zarr\\.json|\\.z(array|attrs|group|metadata)|.*[/\\\\\\x00].*");

  /** In an ASDF file these describe the file, not its data. */
  private static final Set<String> LEFT_OUT = Set.of("/asdf_library", "/history/extensions");

  private final Conversion conversion;
  private final AsdfChoices choices;
  private final DirectoryWriter writer;
  private final Located root;
  private final List<Located> arrays;
  private final Set<String> groups = new HashSet<>();
  private final List<String> written = new ArrayList<>();
  private final List<String> tagged = new ArrayList<>();
  private final Predicate<Located> exact;
  private double total;
  private long done;

  ZarrExport(Conversion conversion) {
    this.conversion = conversion;
    this.choices = conversion.encoding();
    this.writer = new DirectoryWriter(choices.zarrFormat(), conversion.options());
    this.root = conversion.selection();
    this.exact = root.wcsParameters();
    this.arrays = root.dataArrays();
    if (arrays.isEmpty()) {
      throw root.mismatch("there is no array to convert");
    }
    for (String pointer : choices.codecs().keySet()) {
      if (root.at(pointer).dataArrays().isEmpty()) {
        throw root.mismatch("there is no array at or below " + pointer);
      }
    }
    for (Located at : arrays) {
      NdArray array = values(at);
      total += (double) array.size() * array.datatype().size();
      String pointer = at.pointer();
      for (int end = pointer.indexOf('/'); end >= 0; end = pointer.indexOf('/', end + 1)) {
        groups.add(pointer.substring(0, end));
      }
    }
  }

  /** Fills an empty folder, and says what it holds. */
  String writeTo(Path folder) throws IOException {
    String format = " in Zarr format " + choices.zarrFormat();
    if (arrays.size() == 1 && !isInSelectedGroup(arrays.get(0))) {
      array(arrays.get(0), folder);
      return "the array " + arrays.get(0).pointer() + format;
    }
    group(root, folder);
    conversion.losses().omit("the tags of", tagged);
    return "a group of " + arrays.size() + (arrays.size() == 1 ? " array" : " arrays") + format;
  }

  /** The pointers of what the store holds. */
  List<String> written() {
    return written;
  }

  /** A group that comes from Zarr stays a group, however few arrays it has. */
  private boolean isInSelectedGroup(Located array) {
    return !conversion.pointers().contains(array.pointer())
        && conversion
            .input()
            .location()
            .path()
            .filter(Files::isDirectory)
            .filter(store -> DirectoryReader.isStore(Path.of(store + array.pointer())))
            .isPresent();
  }

  private NdArray values(Located at) {
    NdArray array = conversion.view().of(at);
    return ZarrTimes.masksOnlyNaT(array)
        ? array.unmasked()
        : conversion.view().withoutMask(at, conversion.losses());
  }

  private void group(Located holder, Path folder) throws IOException {
    Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
    if (!holder.pointer().isEmpty() && holder.node().tag().isPresent()) {
      tagged.add(holder.pointer());
    }
    for (Map.Entry<String, Node> entry : Located.children(holder.node())) {
      Located child = holder.child(entry);
      if (child.node().isArray()) {
        array(child, member(folder, entry.getKey(), child));
      } else if (groups.contains(child.pointer())) {
        group(child, member(folder, entry.getKey(), child));
      } else if (isDisplaced(entry, holder)) {
        child
            .node()
            .asMap()
            .forEach((key, value) -> attributes.put(key, PlainValues.asWritten(value)));
        keep(child);
      } else if (!isBookkeeping(child) && !belongsToArray(child)) {
        attributes.put(entry.getKey(), PlainValues.asWritten(child.node()));
        keep(child);
      }
    }
    writer.group(folder, attributes);
  }

  /** Whether an entry holds a group's attributes that are named like its members. */
  private boolean isDisplaced(Map.Entry<String, Node> entry, Located holder) {
    return entry.getKey().equals(DirectoryReader.ATTRIBUTES)
        && isAttributes(entry.getValue())
        && entry.getValue().asMap().keySet().stream()
            .map(key -> holder.pointer() + "/" + Pointers.escape(key))
            .allMatch(
                at ->
                    groups.contains(at) || root.node().find(at).filter(Node::isArray).isPresent());
  }

  private boolean isBookkeeping(Located at) {
    return conversion.input().file() != null
        && (LEFT_OUT.contains(at.pointer())
            || (at.pointer().equals("/history")
                && Located.children(at.node()).stream()
                    .allMatch(entry -> LEFT_OUT.contains(at.child(entry).pointer()))
                && !at.isValue()));
  }

  /** Notes a node that becomes attributes, which have no tags. */
  private void keep(Located at) {
    written.add(at.pointer());
    at.node()
        .walk(
            (path, below) -> {
              below.tag().ifPresent(tag -> tagged.add(at.pointer() + path));
              return below.tag().isEmpty();
            });
  }

  private static Path member(Path folder, String name, Located at) throws IOException {
    if (UNFIT_NAME.matcher(name).matches()) {
      throw at.mismatch("this key cannot name a member of a Zarr group");
    }
    return Files.createDirectory(folder.resolve(name));
  }

  private boolean belongsToArray(Located at) {
    String pointer = at.pointer();
    int end = pointer.length() - DirectoryReader.ATTRIBUTES.length();
    return pointer.endsWith(DirectoryReader.ATTRIBUTES)
        && isAttributes(at.node())
        && root.node().find(pointer.substring(0, end)).filter(Node::isArray).isPresent();
  }

  private static boolean isAttributes(Node node) {
    return node instanceof MappingNode && new Located("", "", node).dataArrays().isEmpty();
  }

  private Map<String, @Nullable Object> attributesOf(Located array, int rank) {
    Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
    String beside = array.pointer() + DirectoryReader.ATTRIBUTES;
    for (String pointer : List.of(array.pointer() + ZarrLosses.ATTRIBUTES, beside)) {
      Node node = conversion.input().root().node().find(pointer).orElse(null);
      if (node != null && isAttributes(node)) {
        node.asMap().forEach((key, value) -> attributes.put(key, PlainValues.asWritten(value)));
        written.add(pointer);
      }
    }
    if (array.node() instanceof MappingNode && !TreeEditor.isChunked(array.node())) {
      for (Map.Entry<String, Node> entry : Located.children(array.node())) {
        if (!TreeEditor.LAYOUT_KEYS.contains(entry.getKey()) && !entry.getKey().equals("mask")) {
          conversion.losses().omit("", List.of(array.child(entry).pointer()));
        }
      }
    }
    Object names = attributes.get(DirectoryReader.DIMENSIONS);
    if (names != null && !(names instanceof List<?> axes && axes.size() == rank)) {
      attributes.remove(DirectoryReader.DIMENSIONS);
      conversion.losses().omit("the dimension names of", List.of(array.pointer()));
    }
    return attributes;
  }

  private void array(Located at, Path folder) {
    NdArray array = values(at);
    written.add(at.pointer());
    try {
      writer.array(
          folder,
          array,
          codec(at.pointer(), array),
          choices.tileShape(),
          attributesOf(at, array.shape().length),
          bytes -> {
            done += bytes;
            conversion.progress().accept((double) done / total);
          });
    } catch (MismatchException e) {
      throw Faults.at(e, at.place());
    }
  }

  /** As for ASDF: the longest pointer wins, and only an array's own forces a codec on it. */
  private @Nullable CodecChoice codec(String pointer, NdArray array) {
    if (choices.codecs().isEmpty() && choices.tileShape().length > 0) {
      return new CodecChoice("blosc", null, choices.tileShape());
    }
    boolean isExact = exact.test(new Located(root.file(), pointer, root.node().at(pointer)));
    for (int end = pointer.length(); end >= 0; end = pointer.lastIndexOf('/', end - 1)) {
      String text = choices.codecs().get(pointer.substring(0, end));
      CodecChoice codec = text == null ? null : new CodecChoice(text, null, choices.tileShape());
      if (codec != null
          && !(isExact && AsdfChoices.isLossy(Map.of("", Objects.requireNonNull(text))))
          && (end == pointer.length() || DirectoryWriter.suits(codec, array))) {
        return codec;
      }
    }
    return null;
  }
}
