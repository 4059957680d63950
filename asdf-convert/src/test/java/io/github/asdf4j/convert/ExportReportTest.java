package io.github.asdf4j.convert;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an export tells a Java caller. */
class ExportReportTest {
  @Test
  void everyWayToWriteGivesTheErrorOfALossyCodec(@TempDir Path folder) {
    // With two bits of mantissa, 1.3125 becomes 1.25.
    Table table = Sample.table(Column.of("v", NdArray.of(new float[] {1, 1.3125f, 2})));
    Export export =
        Export.defaults().withLayout("plain").withCodec("[{\"id\":\"bitround\",\"keepbits\":2}]");
    List<List<String>> reports = new ArrayList<>();
    reports.add(export.write(table, folder.resolve("table.asdf")));
    reports.add(export.write(table.scan(), folder.resolve("scan.asdf")));
    try (TableWriter out = export.open(folder.resolve("batches.asdf"))) {
      out.write(table);
      reports.add(out.finish());
    }
    for (List<String> report : reports) {
      assertEquals(
          List.of("/data/v: greatest error 0.0625"),
          report.stream().map(line -> line.replaceFirst("ratio [0-9.]+, ", "")).toList());
    }
  }

  @Test
  void remarksGoToTheirListenerAndAreNoLoss(@TempDir Path folder) {
    NdArray masked = NdArray.of(new int[] {1, 2}).withMask(NdArray.of(new boolean[] {true, false}));
    Table table = Sample.table(Column.of("v", masked));
    List<String> remarks = new ArrayList<>();
    Export export = Export.defaults().withRemarks(remarks::add);
    assertEquals(List.of(), export.write(table, folder.resolve("table.npz")));
    try (TableWriter out = export.open(folder.resolve("batches.npz"))) {
      out.write(table);
      assertEquals(List.of(), out.finish());
    }
    String remark = "the arrays NAME.mask tell which values are missing in v";
    assertEquals(List.of(remark, remark), remarks);
  }
}
