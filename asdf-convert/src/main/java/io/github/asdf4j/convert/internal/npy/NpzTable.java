package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.HoldsArrays;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.npy.NamedArrays.Named;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.WholeTableFormat;
import io.github.asdf4j.internal.io.AtomicOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** A table, or any arrays, as a {@code .npz} archive: a member for each array and for each mask. */
public final class NpzTable implements WholeTableFormat, HoldsArrays {
  private static final int BUFFER_BYTES = 1 << 18;
  private static final Pattern ZLIB = Pattern.compile("zlib(?::level=([0-9]))?");

  /** Names that ZIP readers would change, or unpack outside their folder. */
  private static final Pattern UNSAFE = Pattern.compile("^/|(^|/)\\.\\./|[\\\\\\x00]");

  /** Fixed, so that the same table gives the same bytes. */
  private static final LocalDateTime DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

  private record Member(String name, String descr, NdArray array) {
    double bytes() {
      return (double) array.size() * array.datatype().size();
    }
  }

  @Override
  public String extension() {
    return ".npz";
  }

  @Override
  public boolean holdsOnlyValues() {
    return true;
  }

  @Override
  public void check(ExportSettings settings) {
    level(settings.codec());
    settings.refuseAsdfChoices();
  }

  @Override
  public boolean takesOnePass(NdArray array) {
    return !array.hasMask();
  }

  @Override
  public void write(Table table, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException {
    List<Member> members = new ArrayList<>();
    for (Column column : table.columns()) {
      members.add(new Member(column.name(), NpyTable.descr(column), column.values()));
    }
    write(members, to.open(), settings);
  }

  @Override
  public List<String> writeArrays(Conversion conversion) {
    ExportSettings settings = conversion.settings();
    check(settings);
    List<Named> arrays = NamedArrays.of(conversion);
    List<Member> members = new ArrayList<>();
    for (Named one : arrays) {
      members.add(new Member(one.name(), NpyHeader.descr(one.array().datatype()), one.array()));
    }
    AtomicOutput.write(
        conversion.target(), conversion.replace(), out -> write(members, out, settings));
    return arrays.stream().map(Named::pointer).toList();
  }

  private static void write(List<Member> arrays, WritableByteChannel to, ExportSettings settings)
      throws IOException {
    List<Member> members = withMasks(arrays);
    OutputStream file =
        new BufferedOutputStream(Channels.newOutputStream(to), BUFFER_BYTES) {
          @Override
          public void close() throws IOException {
            flush(); // The channel must stay open to be committed.
          }
        };
    try (ZipOutputStream zip = new Archive(file, level(settings.codec()))) {
      writeMembers(members, zip, settings.progress());
    }
    List<String> masked =
        arrays.stream().filter(one -> one.array.hasMask()).map(Member::name).toList();
    if (!masked.isEmpty()) {
      settings
          .losses()
          .remark("the arrays NAME.mask tell which values are missing in " + Losses.listed(masked));
    }
  }

  /** Level 0 stands in for stored entries, whose checksums would have to be known in advance. */
  private static int level(@Nullable String codec) {
    if (codec == null || codec.equals("none")) {
      return Deflater.NO_COMPRESSION;
    }
    Matcher zlib = ZLIB.matcher(codec);
    if (!zlib.matches()) {
      throw new IllegalArgumentException(
          "the codec of .npz is none, zlib or zlib:level=0 to 9, not " + codec);
    }
    return zlib.group(1) == null ? Deflater.DEFAULT_COMPRESSION : Integer.parseInt(zlib.group(1));
  }

  private static List<Member> withMasks(List<Member> arrays) {
    List<Member> members = new ArrayList<>();
    for (Member one : arrays) {
      members.add(new Member(one.name, one.descr, one.array.unmasked()));
      if (one.array.hasMask()) {
        NdArray mask = one.array.mask();
        members.add(new Member(one.name + ".mask", NpyHeader.descr(mask.datatype()), mask));
      }
    }
    Set<String> keys = new HashSet<>();
    for (Member member : members) {
      if (UNSAFE.matcher(member.name).find()) {
        throw new MismatchException(
            "the column name " + member.name + " is not a safe name in a .npz archive");
      } else if (!keys.add(member.name) || !keys.add(member.name + ".npy")) {
        // NumPy finds a member with or without its extension.
        throw new MismatchException(
            "two arrays of the .npz archive would answer to " + member.name);
      }
    }
    return members;
  }

  private static void writeMembers(
      List<Member> members, ZipOutputStream zip, DoubleConsumer progress) throws IOException {
    double total = members.stream().mapToDouble(Member::bytes).sum();
    double done = 0;
    byte[] buffer = new byte[BUFFER_BYTES];
    for (Member member : members) {
      ZipEntry entry = new ZipEntry(member.name + ".npy");
      entry.setTimeLocal(DATE);
      zip.putNextEntry(entry);
      copy(NpyHeader.of(member.descr, member.array.shape()), buffer, zip);
      try (ArrayCursor cursor = member.array.cursor()) {
        for (ByteBuffer batch = cursor.readBatch();
            batch.hasRemaining();
            batch = cursor.readBatch()) {
          done += batch.remaining();
          copy(batch, buffer, zip);
          progress.accept(done / total);
        }
      }
      zip.closeEntry();
    }
  }

  private static void copy(ByteBuffer bytes, byte[] buffer, OutputStream out) throws IOException {
    while (bytes.hasRemaining()) {
      int length = Math.min(bytes.remaining(), buffer.length);
      bytes.get(buffer, 0, length);
      out.write(buffer, 0, length);
    }
  }

  /** The JDK's writer, which turns to ZIP64 when needed, with more than its 512 bytes of buffer. */
  private static final class Archive extends ZipOutputStream {
    Archive(OutputStream file, int level) {
      super(file);
      buf = new byte[BUFFER_BYTES];
      setLevel(level);
    }
  }
}
