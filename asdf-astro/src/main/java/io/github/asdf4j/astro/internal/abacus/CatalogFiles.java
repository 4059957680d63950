package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.spi.Location;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The only way to a catalogue's files, of which it keeps a few open. */
public final class CatalogFiles implements AutoCloseable {
  private static final int KEPT_OPEN = 24;

  private static final class Lease {
    final AsdfFile file;
    int users;

    Lease(AsdfFile file) {
      this.file = file;
    }
  }

  private final ReadOptions options;

  private final @Nullable Location cleaningFolder;
  private final boolean checksTrees;
  private final TreeChecks checks = new TreeChecks(this);
  private final Map<Location, Lease> open = new LinkedHashMap<>(16, 0.75f, true);
  private boolean closed;

  public CatalogFiles(ReadOptions options, @Nullable Location cleaningFolder) {
    this(options, cleaningFolder, true);
  }

  private CatalogFiles(
      ReadOptions options, @Nullable Location cleaningFolder, boolean checksTrees) {
    this.cleaningFolder = cleaningFolder;
    this.options = options;

    this.checksTrees = checksTrees;
  }

  /** For cutting a catalogue into shards, whose readers check the trees. */
  public static CatalogFiles forPlanning(ReadOptions options, @Nullable Location cleaningFolder) {
    return new CatalogFiles(options, cleaningFolder, false);
  }

  TreeChecks checks() {
    return checks;
  }

  public ReadOptions options() {
    return options;
  }

  /** Where the caller says that the cleaning files are. */
  Optional<Location> cleaningFolder() {
    return Optional.ofNullable(cleaningFolder);
  }

  /** Works on a file's tree. Its arrays may not be read afterwards. */
  <T> T with(Location path, Function<Node, T> work) {
    if (checksTrees) {
      checks.check(path);
    }
    return withUnchecked(
        path,
        file -> {
          checks.listedCrc(path).ifPresent(((OpenFile) file).listedCrc()::expect);
          return work.apply(file.tree());
        });
  }

  <T> T withUnchecked(Location path, Function<AsdfFile, T> work) {
    Lease lease = acquire(path);
    try {
      return work.apply(lease.file);
    } finally {
      release(lease);
    }
  }

  private synchronized Lease acquire(Location path) {
    if (closed) {
      throw new IllegalStateException("the catalogue is closed");
    }
    Lease lease = open.computeIfAbsent(path, absent -> new Lease(Asdf.open(absent, options)));
    lease.users++;
    return lease;
  }

  private synchronized void release(Lease lease) {
    lease.users--;
    Iterator<Lease> oldestFirst = open.values().iterator();
    while (open.size() > KEPT_OPEN && oldestFirst.hasNext()) {
      Lease oldest = oldestFirst.next();
      if (oldest.users == 0) {
        oldestFirst.remove();
        oldest.file.close();
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    open.values().forEach(lease -> lease.file.close());
    open.clear();
  }
}
