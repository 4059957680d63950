package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.internal.text.Faults;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Files of one AbacusAurora product, as one table. */
final class AuroraFiles implements Product {
  /** Each column of each thread holds this many whole rows, which are wide. */
  private static final int BATCH_ROWS = 1 << 16;

  private final DataFile first;
  private final AuroraProduct product;
  private final List<TablePlan> plans = new ArrayList<>();

  AuroraFiles(List<DataFile> files, String choice) {
    first = files.get(0);
    product = product(first, choice);
    for (DataFile file : files) {
      AuroraProduct own = product(file, choice);
      if (own != product) {
        throw new MismatchException(
            "%s holds %s, but %s holds %s, so they are not one table"
                .formatted(file.path(), own.key(), first.path(), product.key()));
      }
      plans.add(new TablePlan(file, () -> section(file)));
    }
  }

  private static AuroraProduct product(DataFile file, String choice) {
    List<AuroraProduct> held = file.files().with(file.path(), AuroraProduct::in);
    List<AuroraProduct> chosen =
        held.stream().filter(one -> choice.isEmpty() || one.key().equals(choice)).toList();
    if (chosen.size() == 1) {
      return chosen.get(0);
    }
    String holds = "it holds " + AuroraProduct.keys(held);
    AsdfException refusal =
        chosen.isEmpty()
            ? new MismatchException(holds + (held.isEmpty() ? "" : ", but no " + choice))
            : Faults.with(new MismatchException(holds), Remedy.CHOOSE_PRODUCT);
    throw Faults.at(refusal, file.path().toString(), "");
  }

  private Section section(DataFile file) {
    Header header = file.files().with(file.path(), tree -> Header.of(file.path(), tree).inMemory());
    List<AuroraColumn> columns = product.columns(header);
    Stored packed = file.columns().get(product.key());
    if (packed == null || !packed.kind().isInteger() || packed.rowBytes() != product.rowBytes) {
      Node found = file.files().with(file.path(), tree -> tree.at("/data/" + product.key()));
      throw file.damaged(
          "%s is %s, but should be rows of %d bytes"
              .formatted(
                  product.key(), packed == null ? "no array" : found.asArray(), product.rowBytes));
    }
    Map<String, Recipe> recipes = new LinkedHashMap<>();
    Map<String, Recipe> masks = new LinkedHashMap<>();
    for (AuroraColumn column : columns) {
      recipes.put(column.name(), column.values(file, packed));
      column.mask(packed).ifPresent(mask -> masks.put(column.name(), mask));
    }
    if (product == AuroraProduct.MAPLOGS && header.node().find(StepRedshifts.KEY).isPresent()) {
      StepRedshifts redshifts = new StepRedshifts(header, packed);
      recipes.put(StepRedshifts.NAME, redshifts.values());
      masks.put(StepRedshifts.NAME, redshifts.mask());
    }
    return new Section(
        recipes,
        product.defaults()::contains,
        masks,
        List.of(file.part(product.key(), BATCH_ROWS)),
        header);
  }

  @Override
  public boolean hasHalos() {
    return false;
  }

  @Override
  public TablePlan halos() {
    throw new MismatchException(first.path() + ": AbacusAurora has no halos; read its particles");
  }

  @Override
  public TablePlan particles() {
    return TablePlan.join(plans);
  }
}
