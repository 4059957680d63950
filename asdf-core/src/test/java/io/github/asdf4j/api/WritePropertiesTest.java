package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Complex;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.WriteOptions;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class WritePropertiesTest {
  private static final List<String> TRICKY =
      List.of(
          "yes",
          "No",
          "y",
          "017",
          "089",
          "0o17",
          "12:30:45",
          "1e5",
          "-.5",
          "1_000",
          "~",
          "null",
          "",
          " a",
          "a ",
          "=",
          "<<",
          "2024-02-29",
          "2001-02-30",
          "a: b",
          "a #b",
          "- a",
          "-",
          "? a",
          "[a",
          "a,b",
          "{",
          "...",
          "---",
          "*a",
          "&a",
          "!a",
          "'",
          "\"",
          "\\L",
          "a\nb",
          "\n",
          "a\n...\nb",
          "\u2028",
          "a\u0085b",
          "\u007f",
          "\ufeff",
          "\t",
          "\0",
          "\ud83d\ude00",
          "%YAML",
          "a:",
          "k".repeat(1500),
          ".inf");

  private static Arbitrary<String> strings() {
    return Arbitraries.oneOf(
        Arbitraries.of(TRICKY),
        Arbitraries.strings().withChars(" :#-,[]{}?'\"\\\nab01.e").ofMaxLength(6),
        Arbitraries.strings()
            .all()
            .ofMaxLength(4)
            .filter(text -> StandardCharsets.UTF_8.newEncoder().canEncode(text)));
  }

  private static Arbitrary<Object> values(int depth) {
    Arbitrary<Object> scalars =
        Arbitraries.<Object>oneOf(
                strings(),
                strings(),
                Arbitraries.longs(),
                Arbitraries.longs().map(Double::longBitsToDouble),
                Arbitraries.of(true, false, Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 1e10, 1e-7),
                Arbitraries.longs().map(n -> BigInteger.valueOf(n | 1).shiftLeft(64)),
                Arbitraries.longs()
                    .map(
                        n ->
                            new Complex(
                                Double.longBitsToDouble(n), Double.longBitsToDouble(~n * 31))),
                Arbitraries.integers()
                    .map(n -> LocalDateTime.ofEpochSecond(n, n & 0xFFFF, ZoneOffset.UTC)))
            .injectNull(0.05);
    return depth == 0
        ? scalars
        : Arbitraries.oneOf(scalars, values(depth - 1).list().ofMaxSize(4), maps(depth - 1));
  }

  private static Arbitrary<Map<Object, Object>> maps(int depth) {
    Arbitrary<Object> keys =
        Arbitraries.oneOf(
            strings(), strings(), Arbitraries.longs().between(-5, 20), Arbitraries.of(true, false));
    return Arbitraries.maps(keys, values(depth)).ofMaxSize(4);
  }

  @Provide
  Arbitrary<Map<Object, Object>> trees() {
    return maps(3);
  }

  @Provide
  Arbitrary<String> texts() {
    return strings();
  }

  private static Object valueOf(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.value();
    } else if (node instanceof MappingNode mapping && node.tag().isEmpty()) {
      Map<Object, Object> map = new HashMap<>();
      mapping
          .entries()
          .forEach(entry -> map.put(entry.getKey().value(), valueOf(entry.getValue())));
      return map;
    } else if (node instanceof MappingNode) {
      BigInteger big = node.asBigInteger();
      return big.bitLength() < 64 ? (Object) big.longValue() : big;
    }
    return node.asList().stream().map(WritePropertiesTest::valueOf).toList();
  }

  @Property(seed = "31", tries = 400)
  void treesComeBackAndRewriteToTheSameBytes(@ForAll("trees") Map<Object, Object> tree) {
    byte[] bytes = Written.bytes(Map.of("tree", tree), Written.DEFAULTS);
    Node root = Written.open(bytes).tree();
    assertEquals(tree, valueOf(root.at("/tree")));
    assertEquals(new String(bytes, StandardCharsets.UTF_8), Written.text(root));
  }

  @Property(seed = "32", tries = 300)
  void stringsComeBackFromFlowCollections(@ForAll("texts") String text) {
    Node flow =
        Node.fromYaml("{list: [1]}")
            .with("/list/-", text)
            .with("/" + text.replace("~", "~0").replace("/", "~1"), text);
    Node back = Written.again(Map.of("flow", flow)).tree().at("/flow");
    assertEquals(text, back.at("/list/1").asString());
    assertEquals(text, back.asMap().get(text).asString());
  }

  @Property(seed = "33", tries = 200)
  void viewsOfEveryDatatypeComeBack(@ForAll long seed, @ForAll Kind kind, @ForAll boolean alone) {
    Random random = new Random(seed);
    Datatype datatype =
        kind == Kind.RECORD
            ? Datatype.record(
                List.of(
                    new Datatype.Field("n", Datatype.of(Kind.INT16), 2),
                    new Datatype.Field("yes", Datatype.string(Kind.ASCII, 3))))
            : kind.isString() ? Datatype.string(kind, 1 + random.nextInt(3)) : Datatype.of(kind);
    long[] shape = random.longs(1 + random.nextInt(3), 0, 6).toArray();
    byte[] bytes = new byte[(int) Arrays.stream(shape).reduce(datatype.size(), (a, b) -> a * b)];
    for (int i = 0; i < bytes.length; i++) {
      // No NaN payloads, invalid characters or integers past int64, which inline data cannot spell.
      bytes[i] =
          (byte)
              (kind == Kind.BOOL8
                  ? random.nextInt(2)
                  : kind == Kind.UCS4 && i % 4 > 1
                      ? 0
                      : random.nextInt(0x7B)
                          + (kind.isInteger() && (kind != Kind.UINT64 || i % 8 < 7) ? 0x70 : 0));
    }
    NdArray whole = NdArray.of(datatype, ByteBuffer.wrap(bytes), shape);
    NdArray view = whole.slice(List.of("::-1", "1:", "::2", "..., 1:3").get(random.nextInt(4)));
    WriteOptions options =
        List.of(
                Written.DEFAULTS,
                Written.DEFAULTS.withCodec("zlib"),
                Written.DEFAULTS.withStorage(ArrayStorage.INLINE))
            .get(random.nextInt(3));
    AsdfFile file =
        Written.again(alone ? Map.of("view", view) : Map.of("view", view, "whole", whole), options);
    NdArray back = Written.array(file, "/view");
    assertEquals(datatype, back.datatype());
    assertArrayEquals(view.shape(), back.shape());
    assertArrayEquals(Sample.bytesOf(view), Sample.bytesOf(back));
    if (!alone) {
      assertArrayEquals(bytes, Sample.bytesOf(Written.array(file, "/whole")));
    }
  }
}
