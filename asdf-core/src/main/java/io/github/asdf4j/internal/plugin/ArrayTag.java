package io.github.asdf4j.internal.plugin;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Makes arrays of the nodes with some tags other than {@code core/ndarray}. Found by {@link
 * ServiceLoader}. The caller adds the file and pointer to the message of any exception.
 */
public interface ArrayTag {
  /** The file that a node is in. It serves any number of threads. */
  interface Home {
    /** The decoded bytes of a block, whose checksum is checked if the options ask for that. */
    ByteSource block(long number);

    /**
     * The real path of a file or folder that the node names, counted from the file's folder.
     *
     * @throws UnsupportedFeatureException if it lies outside the folders that may be read
     * @throws DamagedFileException if it does not exist
     */
    Location locate(String path);

    /** How the file was opened. */
    ReadOptions options();
  }

  /** What one node stands for. It serves any number of threads. */
  interface Contents {
    /**
     * A mapping with the {@code datatype}, {@code byteorder} and {@code shape} of an ndarray, and
     * perhaps an integer as its {@code mask}.
     */
    Node description();

    /** The elements in C order. Called once, at the first read; closed with the file. */
    Pieces pieces();

    /** The numbers of all the blocks that the node uses; none if its data is in other files. */
    long[] blocks();

    /** Puts the data into another file without decoding it, and returns the node for that file. */
    Node copyTo(NewBlocks blocks);

    /** Names what the node says that an ndarray cannot, such as the unit of dates. */
    default Optional<String> beyondNdarray() {
      return Optional.empty();
    }
  }

  /** Plans blocks of a file that is being written. They are written later, after the tree. */
  interface NewBlocks {
    /** Plans a copy of a block of the node's own file, and returns its new number. */
    long copy(long number);

    /** Plans an uncompressed block and returns its number. The source is opened and closed then. */
    long add(Supplier<ByteSource> bytes);

    /**
     * Plans one uncompressed block for each encoded piece of the array, and returns the first of
     * their consecutive numbers.
     *
     * @param grid cuts the array's bytes, which are little-endian and in C order
     */
    long addPieces(PieceGrid grid, BlockWriter.PieceEncoder encoder);
  }

  /** The tags, in full. */
  Set<String> tags();

  /** Reads a node's description. Decodes nothing, and does not fail for want of a codec. */
  Contents open(Node node, Home home);

  /**
   * How an array would be written as {@link ArrayStorage#ZARR}: a function that plans its blocks
   * and returns its tagged node. Empty if that storage cannot hold the array or use the codec; it
   * is then written as an ndarray.
   *
   * @param array may have a mask that goes by value
   * @param codec with the name {@code none} if no codec was chosen
   */
  default Optional<Function<NewBlocks, Node>> writer(NdArray array, CodecChoice codec) {
    return Optional.empty();
  }
}
