package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.ncdx.NcdxCodec;
import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.internal.plugin.CodecChoice;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arrays of asdf-zarr: Zarr format 2, in the file's blocks or in a directory. */
public final class ZarrTag implements ArrayTag {
  private static final String TAG = "asdf://asdf-format.org/zarr/tags/zarr-1.0.0";
  private static final String FIRST_TAG = "asdf://stsci.edu/example-project/tags/zarr-1.0.0";

  @Override
  public Set<String> tags() {
    return Set.of(TAG, FIRST_TAG);
  }

  @Override
  public Contents open(Node node, Home home) {
    return node.find("/.zarray").isPresent() && node.find("/chunk_block_map").isPresent()
        ? new EmbeddedArray(node, home)
        : new ExternalArray(node, home);
  }

  @Override
  public Optional<Function<NewBlocks, Node>> writer(NdArray array, CodecChoice codec) {
    // asdf-zarr cannot read an array without axes.
    if (array.shape().length == 0 || array.datatype().size() == 0 || codec.dialect().isPresent()) {
      return Optional.empty();
    } else if (array.hasMask() && !ZarrTimes.masksOnlyNaT(array)) {
      return Optional.empty();
    }
    ChunkEncoder encoder =
        new ChunkEncoder(
            array.unmasked(),
            NcdxCodec.listed(codec).chain(),
            codec.tile(),
            Format2.DEFAULT_KEYS,
            false);
    Metadata metadata = encoder.metadata();
    Map<String, @Nullable Object> zarray = new LinkedHashMap<>(Format2.write(metadata));
    if (metadata.zarray.containsKey("attributes")) {
      zarray.put("attributes", metadata.zarray.get("attributes"));
    }
    return Optional.of(
        blocks -> {
          long first = blocks.addPieces(metadata.pieces.grid(), encoder);
          long count = metadata.pieces.count();
          return embedded(
              zarray, ChunkMap.add(blocks, count, ReadOptions.defaults(), chunk -> first + chunk));
        });
  }

  static Node embedded(Map<String, ? extends @Nullable Object> zarray, long map) {
    return Node.of(Fields.object(".zarray", zarray, "chunk_block_map", map)).withTag(TAG);
  }
}
