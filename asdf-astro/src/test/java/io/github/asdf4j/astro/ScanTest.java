package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Field;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ScanTest {
  private static final Datatype LONG = Datatype.of(Kind.INT64);

  private final AtomicInteger openFiles = new AtomicInteger();
  private final AtomicInteger mostOpen = new AtomicInteger();

  private static long[] longs(Scan scan, String column) {
    LongStream.Builder all = LongStream.builder();
    try (scan) {
      for (Table batch : scan) {
        LongStream.of(batch.column(column).values().readLongs()).forEach(all);
      }
    }
    return all.build().toArray();
  }

  private static List<String> texts(Scan scan, String column) {
    List<String> all = new ArrayList<>();
    scan.forEach(batch -> all.addAll(List.of(batch.column(column).values().readStrings())));
    return all;
  }

  private Scan.Source file(String name, Object box, Column... columns) {
    Node header = Node.of(Map.of("Box", box, "Suite", "test"));
    return new Scan.Source() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public Scan.Opened open() {
        mostOpen.accumulateAndGet(openFiles.incrementAndGet(), Math::max);
        Table table = Table.of(List.of(columns), header);
        return new Scan.Opened(
            table, Node.of(Map.of("header", header)), openFiles::decrementAndGet);
      }
    };
  }

  private static Column numbers(long... values) {
    return Column.of("n", NdArray.of(values));
  }

  /** Elements that count up, whatever index is asked for, so that a second asking shows. */
  private static NdArray counting(Datatype type, long rows) {
    AtomicLong next = new AtomicLong();
    return NdArray.produced(
        type,
        new long[] {rows},
        (start, into) -> {
          while (into.hasRemaining()) {
            into.putLong(next.getAndIncrement());
          }
        });
  }

  @Test
  void batchesThatAreKeptStayValid() {
    int rows = 4 << 20;
    List<Table> batches = new ArrayList<>();
    Table.of(List.of(Column.of("n", counting(LONG, rows))), Node.of(Map.of()))
        .scan()
        .forEach(batches::add);
    assertTrue(batches.size() > 3);
    assertArrayEquals(
        LongStream.range(0, rows).toArray(),
        batches.stream()
            .flatMapToLong(batch -> LongStream.of(batch.column("n").values().readLongs()))
            .toArray());
  }

  @Test
  void aProducerOfRecordsIsAskedOnceForEachRow() {
    int rows = 200_000;
    Datatype record =
        Datatype.record(IntStream.range(0, 25).mapToObj(i -> new Field("f" + i, LONG)).toList());
    assertArrayEquals(
        LongStream.range(0, rows).map(row -> 25 * row + 7).toArray(),
        longs(Table.of(Node.of(counting(record, rows))).scan(), "f7"));
  }

  @Test
  void aProducerIsAskedForTheRowsThatAConditionDrops() {
    int rows = 3_000_000;
    Table table =
        Table.of(
            List.of(Column.of("a", counting(LONG, rows)), Column.of("b", counting(LONG, rows))),
            Node.of(Map.of()));
    assertArrayEquals(
        new long[] {5, 2_999_999},
        longs(table.scan().where("a in (5, 2999999)").select(List.of("b")), "b"));
  }

  @Test
  void eachSourceHasItsOwnMetadataAndName() {
    Scan scan =
        Scan.of(
            List.of(
                file("/home/x/z0.5/h.asdf", 10, numbers(1, 2, 3)),
                file("/home/x/z0.8/h.asdf", 2.5, numbers(4, 5))));
    assertArrayEquals(new long[] {3, 4, 5}, longs(scan.where("n * @Box > 20 or @Box < 3"), "n"));
    assertArrayEquals(new long[] {4}, longs(scan.slice(2, 4).where("n != 3"), "n"));
    assertEquals(
        List.of("z0.5/h.asdf", "z0.8/h.asdf"),
        texts(scan.slice(2, 4).select(List.of("_file")), "_file"));
    Table second =
        scan.addValue("box", "/header/Box").add("twice", "2 * box").slice(1, 9).iterator().next();
    assertEquals("2 rows of [n, box, twice]", second.toString());
    assertArrayEquals(new double[] {20, 20}, second.column("twice").values().readDoubles());
    assertEquals(List.of("Suite"), List.copyOf(scan.schema().metadata().asMap().keySet()));
    assertEquals(List.of("Box"), scan.unsharedMetadata());
  }

  @Test
  void tenThousandSourcesAreOpenOneAtATime() {
    List<Scan.Source> files =
        IntStream.range(0, 10_000).mapToObj(i -> file(i + ".asdf", 1, numbers(i))).toList();
    assertArrayEquals(LongStream.range(0, 10_000).toArray(), longs(Scan.of(files), "n"));
    try (Scan scan = Scan.of(files.subList(0, 5))) {
      scan.iterator().next();
    }
    assertEquals(1, mostOpen.get());
    assertEquals(0, openFiles.get());
  }

  @Test
  void sourcesThatDifferAreRefusedByBothNames() {
    for (Column other :
        List.of(
            numbers(2).withUnit("km"),
            Column.of("n", NdArray.of(new int[] {2})),
            numbers(2).withName("m"))) {
      Scan scan = Scan.of(List.of(file("a.asdf", 1, numbers(1)), file("b.asdf", 1, other)));
      String message = assertThrows(MismatchException.class, scan::iterator).getMessage();
      assertTrue(message.contains("a.asdf") && message.contains("b.asdf"), message);
    }
    assertEquals(0, openFiles.get());
  }

  @Test
  void aColumnThatIsOnlyComputedWithNeedsOneUnit() {
    Column id = numbers(7).withName("id");
    Scan.Source metres = file("a.asdf", 1, id, numbers(1000).withUnit("m"));
    Scan mixed = Scan.of(List.of(metres, file("b.asdf", 1, id, numbers(1).withUnit("km"))));
    for (Scan scan :
        List.of(
            mixed.where("n > 5").select(List.of("id")),
            mixed.add("twice", "2 * n").select(List.of("twice")))) {
      String message = assertThrows(MismatchException.class, scan::iterator).getMessage();
      assertTrue(message.contains("a.asdf") && message.contains("b.asdf"), message);
    }
    assertArrayEquals(new long[] {7, 7}, longs(mixed.select(List.of("id")), "id"));
    Column narrow = Column.of("n", NdArray.of(new int[] {1})).withUnit("m");
    Scan alike = Scan.of(List.of(metres, file("b.asdf", 1, id, narrow)));
    assertArrayEquals(new long[] {7}, longs(alike.where("n > 5").select(List.of("id")), "id"));
  }

  @Test
  void addedTextHasItsWidthInTheSchema() {
    Scan.Source small = file("a.asdf", "small", numbers(1, 2));
    Scan one = Scan.of(List.of(small)).add("box", "@Box");
    assertEquals(
        NdArray.of(new String[] {"small"}).datatype(),
        one.schema().column("box").values().datatype());
    Scan both = Scan.of(List.of(small, file("b.asdf", "highbase", numbers(3))));
    assertEquals(List.of("small", "small", "highbase"), texts(both.add("box", "@Box"), "box"));
    assertEquals(List.of("yes"), texts(both.add("big", "'yes'").where("n = 3"), "big"));
  }

  @Test
  void anAddedCopyOfTimesIsNotRounded() {
    double[] seconds = {1.0000001, 2.5000004};
    Column times = TimeColumn.of("t", NdArray.of(seconds), Node.of(Map.of("format", "unix")));
    Scan copies = Table.of(List.of(times), Node.of(Map.of())).scan().add("u", "t").add("v", "u");
    try (Scan scan = copies.where("v > '1970-01-01T00:00:02'").unrounded()) {
      Table batch = scan.iterator().next();
      for (String name : List.of("t", "u", "v")) {
        assertEquals(Kind.FLOAT64, scan.schema().column(name).values().datatype().kind(), name);
        assertArrayEquals(new double[] {seconds[1]}, batch.column(name).values().readDoubles());
      }
    }
  }

  private Scan.Source sky(String name, String frame, String equinox, String obstime) {
    Node ra =
        Node.of(Map.of("value", NdArray.of(new double[] {10}), "unit", "deg"))
            .withTag("tag:stsci.edu:asdf/unit/quantity-1.1.0");
    Node position =
        Node.of(Map.of("ra", ra, "frame", frame, "equinox", equinox, "obstime", obstime))
            .withTag("tag:astropy.org:astropy/coordinates/skycoord-1.0.0");
    return file(name, 1, TreeColumns.read("pos", position).get(0));
  }

  @Test
  void skyCoordinatesNeedOneFrameAndEquinox() {
    Scan.Source first = sky("a.asdf", "fk5", "J2000", "J2020");
    for (Scan.Source other :
        List.of(sky("b.asdf", "fk4", "J2000", "J2020"), sky("b.asdf", "fk5", "J1975", "J2020"))) {
      Scan scan = Scan.of(List.of(first, other));
      String message = assertThrows(MismatchException.class, scan::iterator).getMessage();
      assertTrue(message.contains("equinox J2000, frame fk5"), message);
    }
    Scan nights = Scan.of(List.of(first, sky("b.asdf", "fk5", "J2000", "J2021")));
    assertEquals(2, nights.rows().orElseThrow());
  }

  @Test
  void oneFilesDescriptionDoesNotStandForAll() {
    Scan scan =
        Scan.of(
            List.of(
                file("a", 1, numbers(1).withDescription("north")),
                file("b", 1, numbers(2).withDescription("south"))));
    assertTrue(scan.schema().column("n").description().isEmpty());
    assertEquals(List.of("the details of the column n"), scan.unsharedMetadata());
  }

  @Test
  void textOfAnyWidthAndMasksAreJoined() {
    NdArray masked =
        NdArray.of(new String[] {"longer", "x"}).withMask(NdArray.of(new boolean[] {false, true}));
    Scan scan =
        Scan.of(
            List.of(
                file("a", 1, Column.of("s", NdArray.of(new String[] {"ab"}))),
                file("b", 1, Column.of("s", masked))));
    List<String> all = new ArrayList<>();
    for (Table batch : scan) {
      NdArray text = batch.column("s").values();
      assertEquals(scan.schema().column("s").values().datatype(), text.datatype());
      assertTrue(text.hasMask());
      all.addAll(List.of(text.filled("?").readStrings()));
    }
    assertEquals(List.of("ab", "longer", "?"), all);
  }
}
