package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.spi.BlockCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A codec that stores its data as it is, but hands it out in whatever pieces a test asks for. */
public final class GridCodec implements BlockCodec {
  private static final String LABEL = "grid";
  private static final Map<Integer, Cut> CUTS = new ConcurrentHashMap<>();
  private static final AtomicInteger NEXT_KEY = new AtomicInteger();

  /** One way to cut a block, and a note of the pieces decoded. */
  static final class Cut {
    private final PieceGrid grid;
    private final int runBytes;
    private final boolean wholePieces;
    private final List<Long> decoded = Collections.synchronizedList(new ArrayList<>());

    /** Gives the sink {@code runBytes} at a time: of the whole piece, or only of the part asked. */
    Cut(PieceGrid grid, int runBytes, boolean wholePieces) {
      this.grid = grid;
      this.runBytes = runBytes;
      this.wholePieces = wholePieces;
    }

    static Cut every(int pieceBytes, int size) {
      return new Cut(PieceGrid.regular(new long[] {size}, new long[] {pieceBytes}), 4099, true);
    }

    Sample addBlock(Sample file, byte[] data) {
      int key = NEXT_KEY.incrementAndGet();
      CUTS.put(key, this);
      byte[] payload = ByteBuffer.allocate(4 + data.length).putInt(key).put(data).array();
      return file.block(LABEL, payload, data.length);
    }

    /** The pieces decoded since the last call, sorted, each as often as it was decoded. */
    List<Long> takeDecoded() {
      List<Long> pieces = decoded.stream().sorted().toList();
      decoded.clear();
      return pieces;
    }
  }

  /** For the service loader. */
  public GridCodec() {}

  @Override
  public String label() {
    return LABEL;
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return new GridPieces(CUTS.get(payload.read(0, 4).getInt()), payload.range(4, decodedSize));
  }

  private record GridPieces(Cut cut, ByteSource data) implements Pieces {
    @Override
    public PieceGrid grid() {
      return cut.grid;
    }

    @Override
    public String description() {
      return "a grid";
    }

    @Override
    public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
      cut.decoded.add(piece);
      byte[] content = contentOf(piece);
      assertTrue(0 <= from && from <= to && to <= content.length, "range within the piece");
      int end = cut.wholePieces ? content.length : (int) to;
      for (int at = cut.wholePieces ? 0 : (int) from; at < end; at += cut.runBytes) {
        int length = Math.min(cut.runBytes, end - at);
        // A run that starts within its buffer and is wiped afterwards, as a sink must allow for.
        ByteBuffer run =
            piece % 2 == 0 ? scratch.heap(cut, length + 3) : scratch.direct(LABEL, length + 3);
        run.put(3, content, at, length).position(3);
        sink.accept(at, run);
        run.clear().put(3, new byte[length]);
      }
    }

    private byte[] contentOf(long piece) {
      long[] cell = new long[grid().rank()];
      long rest = piece;
      for (int axis = cell.length - 1; axis >= 0; axis--) {
        cell[axis] = rest % grid().cells(axis);
        rest /= grid().cells(axis);
      }
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      gather(cell, 0, 0, content);
      return content.toByteArray();
    }

    private void gather(long[] cell, int axis, long outer, ByteArrayOutputStream content) {
      long first = outer * grid().edge(axis, grid().cells(axis)) + grid().edge(axis, cell[axis]);
      int length = (int) (grid().edge(axis, cell[axis] + 1) - grid().edge(axis, cell[axis]));
      if (axis == cell.length - 1) {
        byte[] row = new byte[length];
        data.read(first, ByteBuffer.wrap(row));
        content.writeBytes(row);
      } else {
        for (int i = 0; i < length; i++) {
          gather(cell, axis + 1, first + i, content);
        }
      }
    }
  }
}
