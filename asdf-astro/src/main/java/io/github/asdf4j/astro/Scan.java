package io.github.asdf4j.astro;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.internal.expression.Expression;
import io.github.asdf4j.spi.Location;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pass over the rows of one table or many, as batches in row order. A batch is a table in memory,
 * and stays valid after the scan has ended. Each stored piece is decoded once, on all threads and
 * ahead of the caller. Memory and open files depend on the batch, not on the rows or the sources.
 *
 * <p>The methods that narrow a scan return a new one and read nothing. Close the one that you
 * iterate over, in case you leave the loop early.
 */
public final class Scan implements Iterable<Table>, AutoCloseable {
  /** The name of the column that tells each row's source. It is there only when it is named. */
  public static final String FILE = "_file";

  /** A table that is opened when its turn comes, and closed after it. */
  public interface Source {
    /** The path or URL, without secrets. */
    String name();

    /** Opens the table. It may be called more than once, and from any thread. */
    Opened open();

    /** The table at a pointer in an ASDF file or, with null, the file's only table. */
    static Source of(Location file, @Nullable String table, ReadOptions options) {
      return new FileTable(file, table, options);
    }
  }

  /**
   * An open source.
   *
   * @param tree the root of the file, for {@link #addValue}
   * @param release closes the file
   */
  public record Opened(Table table, Node tree, Runnable release) {}

  private final ScanSources sources;
  private final Query query;
  private final @Nullable ScanPart part;
  private final Set<ScanPass> passes = ConcurrentHashMap.newKeySet();
  private @Nullable SharedSchema shared;

  private Scan(ScanSources sources, Query query) {
    this(sources, query, null, null);
  }

  private Scan(
      ScanSources sources, Query query, @Nullable ScanPart part, @Nullable SharedSchema shared) {
    this.part = part;
    this.shared = shared;
    this.sources = sources;
    this.query = query;
  }

  /** A scan of several sources as one table. They must agree in the columns that are used. */
  public static Scan of(List<? extends Source> sources) {
    return new Scan(ScanSources.of(sources), Query.ALL);
  }

  /** A scan of the only table in each of some ASDF files, with the default options. */
  public static Scan ofFiles(List<Path> files) {
    return ofFiles(files.stream().map(Location::of).toList(), null, ReadOptions.defaults());
  }

  /**
   * A scan of ASDF files in the order given. A folder stands for its {@code .asdf} files, in the
   * order of their names and without hidden ones.
   *
   * @param table the pointer of the table in each file, or null for its only one
   */
  public static Scan ofFiles(List<Location> files, @Nullable String table, ReadOptions options) {
    return of(FileTable.of(files, table, options));
  }

  /** A scan of a table that is open, and that it leaves so. */
  public static Scan of(String name, Table table, Node tree) {
    return new Scan(ScanSources.ready(name, new Opened(table, tree, () -> {})), Query.ALL);
  }

  private Scan with(Query narrower) {
    Scan scan = new Scan(sources, narrower, part, null);
    if (sources.ready() != null) {
      new ScanPlan(sources.ready(), "", narrower).check();
    }
    return scan;
  }

  /**
   * Keeps the rows for which a condition, such as {@code N > 100}, is true. It may name any column
   * that the source offers, and those added before.
   *
   * @throws IllegalArgumentException if the condition is malformed
   * @throws MismatchException if a name or type is wrong; at the latest, before a row is read
   */
  public Scan where(String condition) {
    return with(query.where(Expression.parse(condition)));
  }

  /** Keeps some columns, in the order given. Without it there are the source's usual ones. */
  public Scan select(List<String> names) {
    return with(query.select(List.copyOf(names)));
  }

  /** Adds a last column that is computed, as in {@code add("mass", "N * @ParticleMassHMsun")}. */
  public Scan add(String name, String expression) {
    return with(query.add(new Query.Computed(name, Expression.parse(expression))));
  }

  /** Adds a last column that repeats the value at a pointer in each source's own tree. */
  public Scan addValue(String name, String pointer) {
    return with(query.add(new Query.Copied(name, pointer)));
  }

  /** Keeps the sources' rows from {@code from} up to {@code to}, counted before any condition. */
  public Scan slice(long from, long to) {
    if (from < 0 || to < from) {
      throw new IllegalArgumentException("there are no rows from " + from + " up to " + to);
    }
    requireWhole();
    return with(query.slice(from, to));
  }

  /**
   * Cuts this scan into parts that, one after another, have its rows. They may run on different
   * threads or, where each builds and splits the same scan, in different processes.
   *
   * <p>The sources are shared evenly. Within one, an edge falls between stored pieces. If a column
   * that is used can only be checked whole, as one with an MD5 can, one part has all of that
   * source's rows, so a part may be empty. A part cannot be sliced or split.
   */
  public List<Scan> split(int parts) {
    if (parts < 1) {
      throw new IllegalArgumentException("a scan has at least one part, not " + parts);
    }
    requireWhole();
    SharedSchema ofAll = sources.all().size() > 1 ? shared() : null;
    return IntStream.range(0, parts)
        .mapToObj(index -> new Scan(sources, query, new ScanPart(index, parts, query), ofAll))
        .toList();
  }

  private void requireWhole() {
    if (part != null) {
      throw new IllegalStateException("this scan is a part; slice a scan before it is split");
    }
  }

  /** Gives columns as {@link Table#unrounded} does. Conditions still see times. */
  public Scan unrounded() {
    return with(query.withUnrounded());
  }

  /** Tells a listener, on the iterating thread, the share of the rows that has been passed. */
  public Scan withProgress(DoubleConsumer listener) {
    return with(query.withProgress(listener));
  }

  /**
   * A table of no rows, with the columns of every batch and the metadata that all sources share. It
   * opens each source, and decodes no row.
   *
   * @throws MismatchException if two sources differ in a column's type or unit
   */
  public Table schema() {
    return shared().schema();
  }

  /**
   * The keys of the metadata, and the details of columns, that the {@link #schema} lacks, since the
   * sources differ in them.
   */
  public List<String> unsharedMetadata() {
    return shared().unshared();
  }

  /** The number of rows, unless there is a condition or this is a {@linkplain #split part}. */
  public OptionalLong rows() {
    return query.conditions().isEmpty() && part == null
        ? OptionalLong.of(query.rowsOf(shared().rows()))
        : OptionalLong.empty();
  }

  /** The sources, in order. */
  public List<Source> sources() {
    return sources.all();
  }

  /** The sources as {@link #FILE} names them: by base name, with the folders that tell apart. */
  public List<String> sourceNames() {
    return sources.labels();
  }

  /** All the conditions as one, if there is any. */
  public Optional<String> condition() {
    List<Expression> all = query.conditions();
    return all.size() < 2
        ? all.stream().map(Expression::toString).findFirst()
        : Optional.of(
            all.stream().map(one -> "(" + one + ")").collect(Collectors.joining(" and ")));
  }

  private synchronized SharedSchema shared() {
    if (shared == null) {
      shared = SharedSchema.of(sources, query);
    }
    return shared;
  }

  /** Starts a pass. No batch is empty. */
  @Override
  public Iterator<Table> iterator() {
    ScanPass pass =
        new ScanPass(
            sources, query, part, sources.all().size() > 1 ? shared() : null, passes::remove);
    passes.add(pass);
    return pass;
  }

  /** Ends the passes that are under way, and closes what they have open. */
  @Override
  public void close() {
    passes.forEach(ScanPass::close);
  }
}
