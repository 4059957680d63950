package io.github.asdf4j;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How a file is read. Immutable. */
public final class ReadOptions {
  private static final ReadOptions DEFAULTS =
      new ReadOptions(Runtime.getRuntime().availableProcessors(), true, Map.of(), List.of());

  private final int threads;
  private final boolean verify;
  private final Map<Limit, Long> limits;
  private final List<Path> allowedFolders;

  private ReadOptions(
      int threads, boolean verify, Map<Limit, Long> limits, List<Path> allowedFolders) {
    this.threads = threads;
    this.verify = verify;
    this.limits = limits;
    this.allowedFolders = allowedFolders;
  }

  /** One thread per processor, checked reads, and other files only from the file's own folder. */
  public static ReadOptions defaults() {
    return DEFAULTS;
  }

  /** Sets how many threads one read may use, counting the caller's. */
  public ReadOptions withThreads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be 1 or more, not " + threads);
    }
    return new ReadOptions(threads, verify, limits, allowedFolders);
  }

  /**
   * Sets whether a block's checksum must pass before any of its values is given out. The first read
   * of a block then costs all of it, unless it is {@code ncdx}.
   */
  public ReadOptions withVerify(boolean verify) {
    return new ReadOptions(threads, verify, limits, allowedFolders);
  }

  /** Raises or lowers a limit. */
  public ReadOptions withLimit(Limit limit, long value) {
    if (value < 0) {
      throw new IllegalArgumentException("limit " + limit + " must be 0 or more, not " + value);
    }
    Map<Limit, Long> changed = new HashMap<>(limits);
    changed.put(limit, value);
    return new ReadOptions(threads, verify, Map.copyOf(changed), allowedFolders);
  }

  /** Lets external arrays and references reach the files below one more folder. */
  public ReadOptions withAllowedFolder(Path folder) {
    List<Path> changed = new ArrayList<>(allowedFolders);
    changed.add(folder);
    return new ReadOptions(threads, verify, limits, List.copyOf(changed));
  }

  /** How many threads one read may use. */
  public int threads() {
    return threads;
  }

  /** Whether checksums are checked. */
  public boolean verify() {
    return verify;
  }

  /** The value of a limit. */
  public long limit(Limit limit) {
    return limits.getOrDefault(limit, limit.defaultValue);
  }

  /** The folders, besides the file's own, that it may refer to. */
  public List<Path> allowedFolders() {
    return allowedFolders;
  }
}
