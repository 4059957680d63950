package io.github.asdf4j.convert.internal.loss;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.internal.text.Faults;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The one rule for what a conversion may lose. Each format tells it, before the output is
 * committed, what it could not keep. What has no place in the format is named. What would be wrong
 * is refused, unless the user has accepted that. Safe for many threads.
 */
public final class Losses {
  private static final int MAX_NAMES = 30;

  private final boolean accepted;
  private final Set<String> lost = new LinkedHashSet<>();
  private final Set<String> remarks = new LinkedHashSet<>();

  /** Starts the account of one output. */
  public Losses(boolean accepted) {
    this.accepted = accepted;
  }

  /** The output lacks something, and all that it holds is still right. */
  public synchronized void omit(String sentence) {
    lost.add(sentence);
  }

  /** The same for several things of a kind, such as "the units of", if there are any. */
  public void omit(String kind, Collection<String> names) {
    if (!names.isEmpty()) {
      omit("left out " + (kind.isEmpty() ? "" : kind + " ") + listed(names));
    }
  }

  /**
   * The output would hold another value, or one that means something else, and that cannot be made
   * right. If this returns, the caller goes on and writes it.
   *
   * @param change what differs, worded to fit a refusal and a report alike
   * @param remedy how to avoid the change
   * @throws MismatchException unless losses are accepted
   */
  public void alter(String change, String remedy) {
    if (!accepted) {
      throw Faults.with(new MismatchException(change + "; " + remedy), Remedy.ACCEPT_LOSS);
    }
    omit(change);
  }

  /** Something that is worth knowing at the shell, and no loss. */
  public synchronized void remark(String sentence) {
    remarks.add(sentence);
  }

  /** A sentence for each thing that was lost. */
  public synchronized List<String> lost() {
    return List.copyOf(lost);
  }

  public synchronized List<String> remarks() {
    return List.copyOf(remarks);
  }

  /** The remarks, and then what was lost. */
  public synchronized List<String> report() {
    List<String> lines = new ArrayList<>(remarks);
    lines.addAll(lost);
    return lines;
  }

  /** Some names on one line of bounded length. */
  public static String listed(Collection<String> names) {
    return String.join(", ", names.stream().limit(MAX_NAMES).toList())
        + (names.size() > MAX_NAMES ? " and " + (names.size() - MAX_NAMES) + " more" : "");
  }
}
