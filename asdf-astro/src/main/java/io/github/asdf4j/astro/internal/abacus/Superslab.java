package io.github.asdf4j.astro.internal.abacus;

import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stored halo columns of one slice of the box, joined with those of its cleaning file. */
final class Superslab implements Part {
  static final String COUNT = "N";
  static final String CLEANED_COUNT = "N_total";

  final DataFile halos;
  final @Nullable DataFile cleaning;
  private final Part own;
  private final Part cleaned;
  private final Set<String> ownNames;

  Superslab(DataFile halos, boolean clean) {
    this.halos = halos;
    own = halos.part(COUNT);
    ownNames = Set.copyOf(halos.columns().keySet());
    cleaning = clean ? Folders.cleaning(halos, "cleaned_halo_info") : null;
    cleaned = cleaning == null ? own : cleaning.part(CLEANED_COUNT);
    if (cleaning != null && cleaned.rows() != own.rows()) {
      throw cleaning.damaged(
          "it has " + cleaned.rows() + " halos, but " + halos.path() + " has " + own.rows());
    }
  }

  @Override
  public long rows() {
    return own.rows();
  }

  @Override
  public void read(Stored column, long from, ByteBuffer into) {
    (ownNames.contains(column.name()) ? own : cleaned).read(column, from, into);
  }
}
