package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.io.PendingChecks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The positions and velocities of a pack9 file. A record is a particle, or the header of the cell
 * that the next particles lie in. One pass notes the particles and the last header of each stretch
 * of records, after which any stretch decodes alone.
 */
final class Pack9 {
  static final Stored RECORDS = new Stored("pack9", Kind.INT8, 9);

  private static final int SIZE = 9;
  private static final byte HEADER_MARK = (byte) 0xFF;
  private static final int HEADER_BIAS = 48;
  private static final int PARTICLE_BIAS = 2048;

  private record Stretch(int particles, @Nullable Cell lastCell) {}

  private record Cell(int perSide, int speedScale, int x, int y, int z) {
    static Cell at(byte[] records, int at) {
      int[] numbers = new int[6];
      Arrays.setAll(numbers, i -> number(records, at, i) - HEADER_BIAS);
      return new Cell(numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]);
    }
  }

  private final DataFile file;
  private @Nullable List<Part> stretches;

  Pack9(DataFile file) {
    this.file = file;
  }

  /** A part for each stretch. The first call reads the whole file. */
  synchronized List<Part> parts() {
    if (stretches == null) {
      stretches = PendingChecks.apart(this::findParts);
    }
    return stretches;
  }

  private List<Part> findParts() {
    long count = (file.rows(RECORDS.name()) + Part.BATCH_ROWS - 1) / Part.BATCH_ROWS;
    Stretch[] found = Memory.allocate(count, Stretch[]::new);
    Workers.forEach(file.files().options().threads(), count, i -> found[(int) i] = survey(i));
    List<Part> parts = new ArrayList<>();
    Cell cell = null;
    for (Stretch stretch : found) {
      parts.add(part(parts.size(), stretch.particles, cell));
      cell = stretch.lastCell == null ? cell : stretch.lastCell;
    }
    return parts;
  }

  private Stretch survey(long stretch) {
    byte[] records = records(stretch);
    int particles = 0;
    int last = -1;
    for (int at = 0; at < records.length; at += SIZE) {
      if (records[at] == HEADER_MARK) {
        last = at;
      } else {
        particles++;
      }
    }
    return new Stretch(particles, last < 0 ? null : Cell.at(records, last));
  }

  private byte[] records(long stretch) {
    long first = stretch * Part.BATCH_ROWS;
    byte[] records =
        new byte[SIZE * (int) Math.min(Part.BATCH_ROWS, file.rows(RECORDS.name()) - first)];
    file.read(RECORDS, first, ByteBuffer.wrap(records));
    return records;
  }

  private Part part(int stretch, int particles, @Nullable Cell inForce) {
    return new Part() {
      @Override
      public long rows() {
        return particles;
      }

      @Override
      public void read(Stored column, long from, ByteBuffer into) {
        Decoder decoder = new Decoder(column.equals(ParticleColumns.POS), into.remaining() / 4);
        decoder.decode(records(stretch), inForce, (int) from);
        into.asFloatBuffer().put(decoder.values);
      }
    };
  }

  /** One of a record's six 12-bit numbers. Each pair shares its middle byte. */
  private static int number(byte[] records, int record, int index) {
    int at = record + 3 * (index >> 1);
    return (index & 1) == 0
        ? ((records[at] & 0xFF) << 4) | (records[at + 1] & 0x0F)
        : ((records[at + 1] & 0xF0) << 4) | (records[at + 2] & 0xFF);
  }

  /** Every rounding here is the reference reader's. */
  private final class Decoder {
    final float[] values;
    private final boolean positions;
    private final float scale;
    private final float[] centre = new float[3];
    private float step;

    Decoder(boolean positions, int count) {
      this.positions = positions;
      values = new float[count];
      Header header = file.header();
      scale = (float) (positions ? header.boxSize() : header.velocityScale());
    }

    void decode(byte[] records, @Nullable Cell inForce, int skip) {
      if (inForce != null) {
        enter(inForce);
      } else if (records[0] != HEADER_MARK) {
        throw file.damaged("pack9 has particles before its first cell header");
      }
      int first = positions ? 0 : 3;
      int seen = 0;
      int filled = 0;
      for (int at = 0; at < records.length && filled < values.length; at += SIZE) {
        if (records[at] == HEADER_MARK) {
          enter(Cell.at(records, at));
        } else if (seen++ >= skip) {
          for (int axis = 0; axis < 3; axis++) {
            float offset = (number(records, at, first + axis) - PARTICLE_BIAS) * step;
            values[filled++] = positions ? offset + centre[axis] : offset;
          }
        }
      }
    }

    private void enter(Cell cell) {
      if (cell.perSide < 1) {
        throw file.damaged("a pack9 cell header gives " + cell.perSide + " cells per side");
      }
      float inverse = (float) (1.0 / cell.perSide);
      if (positions) {
        double size = scale * inverse;
        centre[0] = (float) ((cell.x + 0.5) * size - scale / 2.0);
        centre[1] = (float) ((cell.y + 0.5) * size - scale / 2.0);
        centre[2] = (float) ((cell.z + 0.5) * size - scale / 2.0);
        step = (float) (0.0005 * size);
      } else {
        step = (float) (0.0005 * cell.speedScale) * inverse * scale;
      }
    }
  }
}
