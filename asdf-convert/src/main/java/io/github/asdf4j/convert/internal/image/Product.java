package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.tree.Pointers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A science image, and the arrays and metadata that go with it.
 *
 * @param root the whole tree
 * @param owner the node that holds the arrays, and their {@code meta} if there is any
 * @param planes the science image, which has two axes or more, and then the other arrays
 * @param isModel whether the planes are all of the owner's, and not one that was picked out
 */
public record Product(Located root, Located owner, List<Plane> planes, boolean isModel) {
  private static final int MAX_LISTED = 20;
  static final List<String> SCIENCE_KEYS = List.of("data", "sci", "SCI", "image", "PRIMARY");
  private static final Pattern REFERENCE_PIXELS = Pattern.compile(".*(amp33|border_ref_pix).*");
  private static final Pattern HOLDS_NO_IMAGE =
      Pattern.compile(".*[:/](gwcs|wcs|transform|table|coordinates|time)/.*|.*/core/table-.*");

  /** As {@link #find}, or fails and says what there is to choose from. */
  public static Product of(Located root, String pointer) {
    return find(root, pointer).orElseThrow(() -> noImage(root.at(pointer)));
  }

  /**
   * The product at a pointer, which is empty for the whole file: the image there, a Roman or JWST
   * model's {@code data} with its siblings, or else the only image below it.
   */
  public static Optional<Product> find(Located root, String pointer) {
    Located at = root.at(pointer);
    if (isArray(at.node())) {
      return plane(root, at).filter(Product::isImage).map(image -> alone(root, at, image));
    }
    Located model = entry(at.node(), "roman").isPresent() ? at.at("/roman") : at;
    for (String key : SCIENCE_KEYS) {
      if (entry(model.node(), key).isPresent()) {
        Optional<Plane> science = plane(root, model.at("/" + key)).filter(Product::isImage);
        if (science.isPresent()) {
          return Optional.of(withSiblings(root, model, science.get()));
        }
      }
    }
    List<String> images = imagesBelow(at);
    return images.size() == 1 ? find(root, images.get(0)) : Optional.empty();
  }

  public Plane science() {
    return planes.get(0);
  }

  public Product with(List<Plane> others) {
    return new Product(root, owner, List.copyOf(others), isModel);
  }

  /** The mission's metadata. */
  public Optional<Node> meta() {
    return entry(owner.node(), "meta").filter(MappingNode.class::isInstance);
  }

  /** The gwcs beside the image or in its metadata, unless it describes other pixels. */
  public Optional<Located> wcs() {
    if (!isModel && entry(owner.node(), "data").isPresent()) {
      Optional<Plane> data = plane(root, owner.at("/data")).filter(Product::isImage);
      if (data.isPresent() && !with(List.of(data.get())).isAligned(science())) {
        return Optional.empty();
      }
    }
    for (String place : List.of("/meta/wcs", "/wcs", "/gwcs")) {
      if (owner.node().find(place).filter(Product::isWcs).isPresent()) {
        return Optional.of(owner.at(place));
      }
    }
    List<Located> others =
        Stream.concat(Stream.of(owner), meta().map(meta -> owner.at("/meta")).stream())
            .flatMap(at -> Located.children(at.node()).stream().map(at::child))
            .filter(at -> isWcs(at.node()))
            .toList();
    return others.size() == 1
            && (isModel
                || entry(owner.node(), "data").isPresent()
                || imagesBelow(owner).size() == 1)
        ? Optional.of(others.get(0))
        : Optional.empty();
  }

  public static boolean isWcs(Node node) {
    return node.tag().orElse("").matches(".*wcs/(fits|sliced)?wcs-.*");
  }

  /** The sets of coordinates that the planes have as FITS keywords, in headers or metadata. */
  List<Map<String, Object>> fitsWcs() {
    return Stream.concat(
            planes.stream().flatMap(plane -> header(root, plane.name()).stream()),
            Stream.concat(
                owner.node().find("/meta/wcsinfo").stream(),
                root.node().find("/headers/PRIMARY").stream()))
        .filter(WcsKeywords::areIn)
        .map(WcsKeywords::read)
        .map(
            cards -> {
              cards.keySet().removeIf(key -> !WcsKeywords.isCoordinate(key));
              return cards;
            })
        .distinct()
        .toList();
  }

  /** The header of an imported FITS image. A file's only image is named {@code data}. */
  private static Optional<Node> header(Located root, String name) {
    Optional<Node> headers = root.node().find("/headers");
    return headers
        .flatMap(all -> all.find("/" + Pointers.escape(name.equals("data") ? "SCI" : name)))
        .or(
            () ->
                headers.filter(all -> name.equals("data")).stream()
                    .flatMap(all -> Located.children(all).stream().map(Map.Entry::getValue))
                    .filter(
                        header -> {
                          Map<String, Object> cards = WcsKeywords.read(header);
                          return cards.containsKey("ZIMAGE")
                              || (cards.containsKey("NAXIS1") && !cards.containsKey("TFIELDS"));
                        })
                    .findFirst());
  }

  /** The pointer of a plane with its unit. */
  public String pointerOf(Plane plane) {
    String parent = parent(plane.pointer());
    return isQuantity(root.node().at(parent)) ? parent : plane.pointer();
  }

  /** Whether a plane's pixels are those of the science image. */
  public boolean isAligned(Plane plane) {
    return plane.pointer().equals(science().pointer())
        || (isImage(plane)
            && plane.width() == science().width()
            && plane.height() == science().height()
            && !isReferencePixels(plane));
  }

  /** Whether a plane holds Roman's unlit pixels, which lie around the image. */
  static boolean isReferencePixels(Plane plane) {
    return REFERENCE_PIXELS.matcher(plane.name()).matches();
  }

  private static Product alone(Located root, Located at, Plane image) {
    String parent = parent(at.pointer());
    return isQuantity(root.node().at(parent)) && !parent.isEmpty()
        ? of(root, parent)
        : new Product(root, root.at(parent), List.of(image), false);
  }

  private static Product withSiblings(Located root, Located model, Plane science) {
    List<Plane> planes = new ArrayList<>(List.of(science));
    for (Map.Entry<String, Node> entry : Located.children(model.node())) {
      if (!entry.getKey().equals(science.name())) {
        plane(root, model.child(entry)).ifPresent(planes::add);
      }
    }
    return new Product(root, model, List.copyOf(planes), true);
  }

  /** Empty unless the node is an array of real numbers or booleans, perhaps with a unit. */
  private static Optional<Plane> plane(Located root, Located at) {
    if (!isArray(at.node())) {
      return Optional.empty();
    }
    Located values = isQuantity(at.node()) ? at.at("/value") : at;
    NdArray array = values.node().asArray();
    Datatype.Kind kind = array.datatype().kind();
    if (array.shape().length == 0
        || !(kind.isFloat() || kind.isInteger() || kind == Datatype.Kind.BOOL8)) {
      return Optional.empty();
    }
    String name =
        at.pointer()
            .substring(at.pointer().lastIndexOf('/') + 1)
            .replace("~1", "/")
            .replace("~0", "~");
    String unit =
        isQuantity(at.node())
            ? text(at.node(), "/unit")
            : impliedUnit(root.node().at(parent(at.pointer())), name);
    if (unit == null && parent(at.pointer()).isEmpty()) {
      unit =
          header(root, name)
              .map(cards -> WcsKeywords.read(cards).get("BUNIT"))
              .map(Object::toString)
              .orElse(null);
    }
    return Optional.of(new Plane(name, values.pointer(), array, unit));
  }

  /** Roman's schemas state the units, and JWST's metadata. */
  private static @Nullable String impliedUnit(Node model, String name) {
    String tag = model.tag().orElse("");
    boolean isSignal = name.equals("data") || name.equals("err");
    if (tag.contains("/roman/tags/wfi_science_raw-")) {
      return isSignal ? "DN" : null;
    } else if (tag.contains("/roman/tags/wfi_image-")) {
      // Calibrating the flux changes the unit of an exposure.
      boolean calibrated = "COMPLETE".equals(text(model, "/meta/cal_step/flux"));
      return romanUnit(name, isSignal, calibrated);
    } else if (tag.contains("/roman/tags/wfi_mosaic-")) {
      return romanUnit(name, isSignal, true);
    }
    return isSignal && model instanceof MappingNode ? text(model, "/meta/bunit_" + name) : null;
  }

  private static @Nullable String romanUnit(String name, boolean isSignal, boolean calibrated) {
    if (isSignal) {
      return calibrated ? "MJy/sr" : "DN/s";
    } else if (name.startsWith("var_")) {
      return calibrated ? "MJy2/sr2" : "DN2/s2";
    }
    return null;
  }

  /** The pointers of the images that lie outside tables and world coordinates. */
  public static List<String> imagesBelow(Located top) {
    List<String> found = new ArrayList<>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    top.node()
        .walk(
            (path, node) -> {
              if (!isArray(node)) {
                return !HOLDS_NO_IMAGE.matcher(node.tag().orElse("")).matches();
              }
              NdArray array = (isQuantity(node) ? node.at("/value") : node).asArray();
              if (array.shape().length >= 2 && seen.add(node)) {
                found.add(top.pointer() + path);
              }
              return false;
            });
    return found;
  }

  private static RuntimeException noImage(Located at) {
    List<String> images = imagesBelow(at);
    if (images.size() < 2) {
      return at.mismatch("there is no image: an array of real numbers with two axes or more");
    }
    String listed = images.stream().limit(MAX_LISTED).collect(Collectors.joining(", "));
    String rest = images.size() > MAX_LISTED ? ", ..." : "";
    return at.mismatch("there are " + images.size() + " images; select one: " + listed + rest);
  }

  private static boolean isImage(Plane plane) {
    return plane.array().shape().length >= 2;
  }

  static boolean isArray(Node node) {
    return node.isArray()
        || (isQuantity(node) && entry(node, "value").filter(Node::isArray).isPresent());
  }

  private static boolean isQuantity(Node node) {
    return node.tag().orElse("").contains("/quantity-");
  }

  static String parent(String pointer) {
    return pointer.substring(0, Math.max(0, pointer.lastIndexOf('/')));
  }

  private static Optional<Node> entry(Node node, String key) {
    return node instanceof MappingNode ? node.find("/" + key) : Optional.empty();
  }

  private static @Nullable String text(Node node, String pointer) {
    return node.find(pointer).orElse(null) instanceof ScalarNode scalar && !scalar.isNull()
        ? scalar.text()
        : null;
  }
}
