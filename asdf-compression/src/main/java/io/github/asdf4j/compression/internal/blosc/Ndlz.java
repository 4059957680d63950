package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Damage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The plug-in codec {@code ndlz}: a matrix of bytes in square cells, whose rows are literals or
 * refer to earlier bytes of the encoded stream.
 */
final class Ndlz {
  private static final String FORMAT = "ndlz";
  private static final int AXES = 2;
  private static final int LITERAL = 0x00;
  private static final int FILLED = 0x40;
  private static final int WHOLE = 0xC0;

  private final ByteBuffer input;
  private final int side;
  private final byte[] cell;

  private Ndlz(ByteBuffer input, int side) {
    this.input = input;
    this.side = side;
    this.cell = new byte[side * side];
  }

  /** Fills the rest of one buffer from the rest of another, and moves neither position. */
  static void decode(ByteBuffer encoded, int side, ByteBuffer decoded) {
    if (side != 4 && side != 8) {
      throw Damage.in(FORMAT, "its cells have the side " + side + ", not 4 or 8");
    }
    new Ndlz(encoded.slice().order(ByteOrder.LITTLE_ENDIAN), side).fill(decoded.slice());
  }

  private void fill(ByteBuffer matrix) {
    int axes = need(1 + AXES * Integer.BYTES).get();
    int rows = input.getInt();
    int columns = input.getInt();
    if (axes != AXES || rows < 0 || columns < 0) {
      throw Damage.in(FORMAT, "it does not start with the shape of a matrix");
    }
    Damage.checkSize(FORMAT, (long) rows * columns, matrix.limit());
    for (int top = 0; top < rows; top += side) {
      for (int left = 0; left < columns; left += side) {
        int height = Math.min(side, rows - top);
        int width = Math.min(side, columns - left);
        readCell(height, width);
        for (int row = 0; row < height; row++) {
          matrix.put((top + row) * columns + left, cell, row * side, width);
        }
      }
    }
  }

  private void readCell(int height, int width) {
    int start = input.position();
    int token = need(1).get() & 0xFF;
    if (token == FILLED) {
      Arrays.fill(cell, need(1).get());
      return;
    }
    int given = 0;
    if (side == 4 && (token == 0x28 || token == 0x30 || token == 0x38)) {
      int pair = 1 | (1 << ((token >> 3) & 3));
      given = refer(start, pair) | refer(start, pair ^ 0xF);
    } else if (token != LITERAL) {
      given = refer(start, referredRows(token));
    }
    if (given != 0 && height * width < cell.length) {
      throw Damage.in(FORMAT, "a clipped cell has a reference");
    }
    for (int row = 0; row < height; row++) {
      if ((given & (1 << row)) == 0) {
        need(width).get(cell, row * side, width);
      }
    }
  }

  /** The rows that a token's one reference gives, as a set of bits. */
  private int referredRows(int token) {
    if (token == WHOLE) {
      return (1 << side) - 1;
    } else if (side == 8 && token >= 0xA8 && token <= 0xAD) {
      return 0b111 << (token - 0xA8);
    } else if (side == 8 && token >= 0x88 && token <= 0x8E) {
      return 0b11 << (token - 0x88);
    }
    return switch (side == 4 ? token : LITERAL) {
      case 0xE0 -> 0b1110;
      case 0xE8 -> 0b0111;
      case 0xF0 -> 0b1011;
      case 0xF8 -> 0b1101;
      case 0x80 -> 0b1100;
      case 0x88, 0x90, 0x98, 0xB0, 0xB8 -> (1 << ((token >> 5) & 1)) | (1 << ((token >> 3) & 3));
      default -> throw Damage.in(FORMAT, "no cell starts with 0x" + Integer.toHexString(token));
    };
  }

  private int refer(int cellStart, int rows) {
    int source = cellStart - (need(Short.BYTES).getShort() & 0xFFFF);
    if (source < 0 || source + Integer.bitCount(rows) * side > input.limit()) {
      throw Damage.in(FORMAT, "a reference points outside the stream");
    }
    for (int row = 0; row < side; row++) {
      if ((rows & (1 << row)) != 0) {
        input.get(source, cell, row * side, side);
        source += side;
      }
    }
    return rows;
  }

  private ByteBuffer need(int bytes) {
    if (input.remaining() < bytes) {
      throw Damage.in(FORMAT, "it ends too soon");
    }
    return input;
  }
}
