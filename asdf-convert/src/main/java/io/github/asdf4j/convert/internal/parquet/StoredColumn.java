package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.convert.internal.table.Cells;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * One leaf as a column. What the footer does not tell of it, such as the width of text, is found by
 * a look at its pages when it is first used.
 */
final class StoredColumn {
  private static final Pattern TEXT_TYPE = Pattern.compile("(ascii|ucs4)\\[(\\d{1,8})]");
  private static final Set<String> TEXT = Set.of("UTF8", "ENUM", "JSON");

  private final Footer file;
  private final Field field;
  private final ColumnFacts facts;
  private final String annotation;
  private final @Nullable Timestamps times;
  private @Nullable ColumnPages pages;
  private @Nullable Lists lists;
  private long @Nullable [] starts;
  private @Nullable Column column;
  private @Nullable NdArray timesAsText;
  private volatile boolean timesAreMissing;

  StoredColumn(Footer file, Field field, ColumnFacts facts) {
    this.file = file;
    this.field = field;
    this.facts = facts;
    annotation = Field.annotation(field.element());
    times = Timestamps.of(field.element());
  }

  /** The column, if the footer alone describes it, and a tree would hold it as it is. */
  Optional<Column> ready() {
    boolean isText = field.element().getType() == Type.BYTE_ARRAY;
    if (times != null
        || !hasKnownAxes()
        || (isText && !TEXT_TYPE.matcher(facts.datatype).matches())) {
      return Optional.empty();
    }
    try {
      return Optional.of(column());
    } catch (AsdfException e) {
      // Whoever uses the column meets the same fault.
      return Optional.empty();
    }
  }

  /** Whether it has times, and neither their type nor a key tells by which clock. */
  boolean lacksZone() {
    LogicalType type = field.element().getLogicalType();
    // The older annotations of timestamps stand for UTC.
    return times != null
        && facts.timeScale == null
        && ((type != null && type.isSetTIMESTAMP())
            ? !type.getTIMESTAMP().isIsAdjustedToUTC()
            : times == Timestamps.DATE || times == Timestamps.INT96);
  }

  /** A column of at most one zero, which a tree would describe in the same way. */
  Column standIn() {
    NdArray none = NdArray.of(new long[(int) Math.min(1, file.rows())]);
    if (times == null) {
      return facts.applyTo(Column.of(field.name(), none));
    }
    timesAreMissing = named(() -> pages().hasNulls()).orElseGet(() -> Cells.anyMissing(column()));
    return facts
        .applyTo(
            Column.of(
                field.name(),
                timesAreMissing ? none.withMask(NdArray.of(new boolean[] {true})) : none))
        .withTimeScale(facts.scaleOrUtc());
  }

  synchronized Column column() {
    if (column == null) {
      column = named(this::describe);
    }
    return column;
  }

  /** The values as a tree has them, where times are text. */
  synchronized NdArray inTree() {
    if (times == null) {
      return column().values();
    } else if (timesAsText == null) {
      timesAsText = column().timeScale().isEmpty() ? column().values() : array(times.asText(false));
    }
    return timesAreMissing ? timesAsText : timesAsText.unmasked();
  }

  private <T> T named(Supplier<T> work) {
    try {
      return work.get();
    } catch (CancelledException e) {
      throw e;
    } catch (AsdfException | ArithmeticException e) {
      AsdfException fault =
          e instanceof AsdfException ours ? ours : new DamagedFileException("it is too large", e);
      AsdfException named = Faults.at(Faults.at(fault, place()), file.source().name(), "");
      throw named.remedy().isPresent() ? named : Faults.with(named, Remedy.CHOOSE_COLUMNS);
    }
  }

  private String place() {
    return "the column '" + field.name() + "' cannot be read";
  }

  private Column describe() {
    if (field.refusal() != null) {
      throw new UnsupportedFeatureException(field.refusal());
    } else if (annotation.equals("DECIMAL") || annotation.equals("INTERVAL")) {
      throw new UnsupportedFeatureException(
          "it holds " + annotation.toLowerCase(Locale.ROOT) + "s");
    } else if (times == null) {
      return facts.applyTo(Column.of(field.name(), array(type())));
    }
    Timestamps kind = times;
    AtomicBoolean finer = new AtomicBoolean();
    if (kind.hasNanoseconds()) {
      survey(
          values -> {
            if (IntStream.range(0, values.count())
                .anyMatch(i -> kind.nanoseconds(values, i) != 0)) {
              finer.set(true);
            }
          });
    }
    if (!finer.get()) {
      Column whole = Column.of(field.name(), array(kind.asMicroseconds()));
      return facts.applyTo(whole).withTimeScale(facts.scaleOrUtc());
    }
    Column text = Column.of(field.name(), array(kind.asText(true)));
    Column described =
        facts.applyTo(text.withDescription("time in format iso, scale " + facts.scaleOrUtc()));
    return described.withMetadata(
        described.metadata().with("/time", Map.of("scale", facts.scaleOrUtc())));
  }

  private ValueType type() {
    SchemaElement leaf = field.element();
    if (leaf.getType() == Type.BYTE_ARRAY) {
      return declaredText()
          .orElseGet(
              () -> {
                ValueType.Widths widths = new ValueType.Widths();
                survey(widths::add);
                return widths.type(TEXT.contains(annotation));
              });
    } else if (leaf.getType() != Type.FIXED_LEN_BYTE_ARRAY || annotation.equals("FLOAT16")) {
      return ValueType.ofNumbers(leaf, facts.datatype);
    } else if (leaf.getType_length() < 1) {
      throw new DamagedFileException("its values have the length " + leaf.getType_length());
    }
    return ValueType.ofBytes(leaf.getType_length());
  }

  private Optional<ValueType> declaredText() {
    Matcher text = TEXT_TYPE.matcher(facts.datatype);
    if (!text.matches()) {
      return Optional.empty();
    }
    Kind kind = text.group(1).equals("ascii") ? Kind.ASCII : Kind.UCS4;
    return Optional.of(
        ValueType.ofText(
            Datatype.string(kind, Integer.parseInt(text.group(2))), pages().wasLatin1()));
  }

  /** Shows the values of each page, from many threads. */
  private void survey(Consumer<PageValues> visitor) {
    ColumnPages all = pages();
    Lists shape = lists();
    long[] first = starts();
    Workers.forEach(
        file.options().threads(),
        first.length - 1,
        i -> {
          ColumnPages.Page page = all.all().get((int) i);
          try (PooledScratch scratch = PooledScratch.borrow(file.options())) {
            ColumnPages.Reading<PageValues> values =
                body -> {
                  Lists.Walk walk =
                      shape.walk(body, page.entries(), first[(int) i], 0, ByteBuffer.allocate(0));
                  return all.values(page, body, walk.values(), scratch);
                };
            visitor.accept(all.read(page, scratch, values));
          }
        });
  }

  private boolean hasKnownAxes() {
    return facts.axes.size() == field.lists().size();
  }

  private synchronized ColumnPages pages() {
    if (pages == null) {
      pages = new ColumnPages(file, field);
    }
    return pages;
  }

  private synchronized Lists lists() {
    if (lists == null && hasKnownAxes()) {
      lists = new Lists(field, facts.axes);
    } else if (lists == null) {
      try (PooledScratch scratch = PooledScratch.borrow(file.options())) {
        Lists first = Lists.ofFirst(field, pages(), scratch);
        // One odd list would shift all the later rows, so no value is given before all are seen.
        starts = first.starts(pages(), file.rows(), false, scratch);
        lists = first;
      }
    }
    return lists;
  }

  private synchronized long[] starts() {
    Lists shape = lists();
    if (starts == null) {
      try (PooledScratch scratch = PooledScratch.borrow(file.options())) {
        starts = shape.starts(pages(), file.rows(), isRegular(), scratch);
      }
    }
    return starts;
  }

  private boolean isRegular() {
    return pages().hasEntriesPerRow(lists().slotsPerRow());
  }

  private static NdArray withMask(NdArray values, boolean hasNulls, NdArray flags) {
    if (hasNulls
        || flags.datatype().kind() != Kind.BOOL8
        || !Arrays.equals(flags.shape(), values.shape())) {
      throw new DamagedFileException("astropy's header gives it a mask that does not fit");
    }
    return values.withMask(flags);
  }

  private NdArray array(ValueType type) {
    // Most writers make every column optional. We do so only for a mask.
    boolean masked =
        (!isRegular() || file.isOurs() || pages().hasNulls().orElse(true)) && field.isNullable();
    List<Long> axes = new ArrayList<>(lists().axes());
    axes.add(0, file.rows());
    if (type.slots() > 1 && (axes.size() < 2 || axes.remove(axes.size() - 1) != type.slots())) {
      throw new DamagedFileException("its complex numbers do not have two parts");
    }
    long[] shape = axes.stream().mapToLong(Long::longValue).toArray();
    int stride = Math.addExact(type.size(), masked ? 1 : 0);
    long[] strides = View.packedStrides(shape, stride);
    Storage storage =
        new Storage() {
          private @Nullable Pieces pieces;

          @Override
          public synchronized Pieces pieces() {
            if (pieces == null) {
              pieces = new ColumnPieces(pages(), lists(), starts(), type, masked);
            }
            return pieces;
          }
        };
    Origin origin = new Origin(storage, file.source().name(), "", place(), file.options());
    if (type.length() > 0) {
      shape = Arrays.copyOf(shape, shape.length + 1);
      shape[shape.length - 1] = type.length();
    }
    // The bytes of one value share its flag.
    View flags = new View(type.size(), shape, Arrays.copyOf(strides, shape.length), 1);
    strides = Arrays.copyOf(strides, shape.length);
    Arrays.fill(strides, axes.size(), shape.length, 1);
    View view = new View(0, shape, strides, type.datatype().size());
    NdArray values = new StridedArray(origin, view, Encoding.of(type.datatype(), false));
    if (facts.mask != null) {
      return withMask(
          values, pages().hasNulls().orElse(false), facts.mask.column().values().unmasked());
    }
    Encoding bool = Encoding.of(Datatype.of(Kind.BOOL8), false);
    return masked ? values.withMask(new StridedArray(origin, flags, bool)) : values;
  }
}
