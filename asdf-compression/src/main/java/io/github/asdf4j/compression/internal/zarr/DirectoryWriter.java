package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.ncdx.Json;
import io.github.asdf4j.compression.internal.ncdx.NcdxCodec;
import io.github.asdf4j.compression.internal.numcodecs.EncoderChain;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.PieceEncoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the arrays and groups of a Zarr directory, each into a folder that exists. */
public final class DirectoryWriter {
  private static final Set<String> COMPRESSORS =
      Set.of("blosc", "blosc2", "bz2", "gzip", "lz4", "lzma", "zlib", "zstd");

  /** For a compressor that is lossy or cannot be written. */
  private static final List<Map<String, Object>> STAND_IN = List.of(Map.of("id", "zstd"));

  private final int format;
  private final ReadOptions options;

  /** Takes the format, 2 or 3, and the threads and limits. */
  public DirectoryWriter(int format, ReadOptions options) {
    this.format = format;
    this.options = options;
  }

  /** Whether a codec may be given an array that it was not chosen for by name. */
  public static boolean suits(CodecChoice codec, NdArray array) {
    return NcdxCodec.listed(codec).suits(array.datatype(), Metadata.axes(array.shape()));
  }

  public void group(Path folder, Map<String, ? extends @Nullable Object> attributes) {
    if (format == 3) {
      json(
          folder.resolve("zarr.json"),
          Fields.object("zarr_format", 3, "node_type", "group", "attributes", attributes));
    } else {
      json(folder.resolve(".zgroup"), Map.of("zarr_format", 2));
      json(folder.resolve(".zattrs"), attributes);
    }
  }

  /**
   * Writes an array, leaving out the chunks that hold only the fill value.
   *
   * @param codec null to keep the compressor of an array that comes from Zarr, or else use none
   * @param progress takes each further number of plain bytes that is done
   */
  public void array(
      Path folder,
      NdArray values,
      @Nullable CodecChoice codec,
      long[] tile,
      Map<String, ? extends @Nullable Object> attributes,
      LongConsumer progress) {
    EncoderChain chain = codec == null ? inherited(values) : NcdxCodec.listed(codec).chain();
    ChunkEncoder encoder =
        new ChunkEncoder(
            values,
            format == 3 ? chain.endingInCrc32c() : chain,
            tile,
            format == 3 ? Format3.DEFAULT_KEYS : Format2.DEFAULT_KEYS,
            format == 2);
    Metadata array = encoder.metadata();
    if (format == 3) {
      json(folder.resolve("zarr.json"), Format3.write(array, attributes));
    } else {
      json(folder.resolve(".zarray"), Format2.write(array));
      json(folder.resolve(".zattrs"), attributes);
    }
    PieceEncoding.run(
        values,
        array.pieces.grid(),
        options,
        (piece, plain, scratch) -> {
          if (!encoder.isFill(plain)) {
            Path chunk = folder.resolve(array.key(array.corner(piece)));
            makeFolders(folder, chunk.getParent());
            write(chunk, encoder.encode(piece, plain, scratch));
          }
          return ByteBuffer.allocate(0);
        },
        (piece, plain, nothing) -> progress.accept(plain.remaining()));
  }

  /** Filters are not inherited: they may depend on the byte order, or lose more on a second run. */
  private static EncoderChain inherited(NdArray values) {
    Metadata source = ChunkEncoder.sourceOf(values);
    List<Map<String, Object>> codecs =
        source == null ? List.of() : source.layout.innermost().codecs();
    try {
      EncoderChain chain =
          new EncoderChain(
              codecs.stream()
                  .filter(codec -> COMPRESSORS.contains(codec.get("id")))
                  .map(DirectoryWriter::withDefaultChecksum)
                  .toList());
      return chain.isLossy() ? new EncoderChain(STAND_IN) : chain;
    } catch (IllegalArgumentException readableOnly) {
      return new EncoderChain(STAND_IN);
    }
  }

  private static Map<String, Object> withDefaultChecksum(Map<String, Object> codec) {
    Map<String, Object> copy = new LinkedHashMap<>(codec);
    copy.remove("checksum");
    return copy;
  }

  private static void json(Path file, Object value) {
    write(file, ByteBuffer.wrap(Json.write(value)));
  }

  /** Never makes the top folder again, since a clean-up may have removed it. */
  private static void makeFolders(Path top, @Nullable Path folder) {
    if (folder == null || folder.equals(top) || Files.isDirectory(folder)) {
      return;
    }
    makeFolders(top, folder.getParent());
    try {
      Files.createDirectory(folder);
    } catch (FileAlreadyExistsException e) {
      // Another thread was first.
    } catch (IOException e) {
      throw new AsdfIoException(folder.toString(), e);
    }
  }

  private static void write(Path file, ByteBuffer bytes) {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      LocalFiles.writeFully(channel, bytes);
    } catch (IOException e) {
      throw LocalFiles.failure(file.toString(), e);
    }
  }
}
