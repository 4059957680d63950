package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Each label, dialect and storage that we write. */
enum Encoding {
  NONE("", codec("none")),
  STANDARD_1_5("", codec("none").withStandard("1.5.0")),
  INLINE("", codec("none").withStorage(ArrayStorage.INLINE)),
  EXTERNAL("", codec("none").withStorage(ArrayStorage.EXTERNAL)),
  STREAMED("", codec("none").withStorage("/image", ArrayStorage.STREAMED)),
  ZLIB("zlib", codec("zlib")),
  BZP2("bzp2", codec("bzip2")),
  LZ4("lz4", codec("lz4")),
  LZ4F("lz4f", codec("lz4f")),
  ZSTD("zstd", codec("zstd")),
  BLSC_ABACUS("blsc", codec("blosc:cname=zstd,shuffle=bit").withDialect("abacus")),
  BLSC_ASDF_COMPRESSION("blsc", codec("blosc:cname=lz4").withDialect("asdf-compression")),
  BLSC_ASDF_CXX("blsc", codec("blosc:cname=blosclz").withDialect("asdf-cxx")),
  BLS2_ASDF_COMPRESSION(
      "bls2", codec("blosc2:cname=lz4,filters=delta+shuffle").withDialect("asdf-compression")),
  BLS2_ASDF_CXX("bls2", codec("blosc2:chunksize=1m").withDialect("asdf-cxx")),
  NCDX("ncdx", codec("blosc")),
  NCDX_BLOSC2("ncdx", codec("blosc2:filters=shuffle+bytedelta")),
  NCDX_TILED("ncdx", codec("blosc:cname=lz4hc").withTile(16, 48)),
  NCDX_CHAIN(
      "ncdx",
      codec(
              """
              [{"id": "lz4"}, {"id": "zstd"}, {"id": "zlib"}, {"id": "gzip"}, {"id": "bz2"}]\
              """)
          .withCodec(
              "/image",
              """
              [{"id": "delta", "dtype": "<i4"}, {"id": "shuffle", "elementsize": 4}, {"id": "zstd"}]\
              """));

  final String label;

  @SuppressWarnings("ImmutableEnumChecker") // Options are immutable.
  final WriteOptions options;

  Encoding(String label, WriteOptions options) {
    this.label = label;
    this.options = options;
  }

  private static WriteOptions codec(String codec) {
    return WriteOptions.defaults().withCodec(codec);
  }

  Path in(Path folder) {
    return folder.resolve(name().toLowerCase(Locale.ROOT).replace('_', '-') + ".asdf");
  }

  /** Asserts that the array {@code /image} is stored in this way. */
  void assertUsedIn(AsdfFile file) {
    Node image = file.tree().at("/image");
    Optional<Block> block = image.asArray().block();
    assertEquals(this == STANDARD_1_5 ? "1.5.0" : "1.6.0", file.standardVersion());
    assertEquals(this == INLINE, block.isEmpty());
    assertEquals(this == INLINE || this == EXTERNAL, file.blocks().isEmpty());
    assertEquals(this == STREAMED, block.filter(Block::isStreamed).isPresent());
    assertEquals(label, block.map(Block::label).orElse(""));
  }
}
