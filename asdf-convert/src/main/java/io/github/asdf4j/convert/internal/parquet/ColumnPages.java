package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.CancelledException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.lz4.Lz4Block;
import io.github.asdf4j.compression.internal.snappy.Snappy;
import io.github.asdf4j.compression.internal.zstd.ZstdDecoder;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** The pages of one leaf in all row groups. Their headers are read when first needed. */
final class ColumnPages {
  private static final int USUAL_HEADER_BYTES = 256;
  private static final int MAX_HEADER_BYTES = 16 << 20;

  private enum Buffer {
    STORED,
    PLAIN
  }

  /**
   * A page.
   *
   * @param offset where its bytes lie, after the header
   * @param entries its values, nulls and empty lists
   * @param row the file's row at which it starts, if it is the first of a row group; else -1
   */
  record Page(
      PageHeader header,
      long offset,
      CompressionCodec codec,
      @Nullable Page dictionary,
      int entries,
      long row) {}

  /** A page that is checked and decompressed. */
  record Body(Hybrid repetitions, Hybrid definitions, ByteBuffer values, Encoding encoding) {}

  /** Work on a page, which may run off its end. */
  interface Reading<T> {
    T of(Body body) throws IOException;
  }

  private record Dictionary(long offset, PageValues values) {}

  private record Group(ColumnMetaData chunk, long rows) {}

  private final Footer file;
  private final Field field;
  private final List<Group> groups = new ArrayList<>();
  private @Nullable List<Page> pages;
  private volatile SoftReference<@Nullable Dictionary> latest = new SoftReference<>(null);

  ColumnPages(Footer file, Field field) {
    this.file = file;
    this.field = field;
    for (RowGroup group : file.content().getRow_groups()) {
      ColumnChunk chunk =
          field.index() < group.getColumnsSize() ? group.getColumns().get(field.index()) : null;
      if (chunk != null && (chunk.isSetCrypto_metadata() || chunk.isSetFile_path())) {
        throw new UnsupportedFeatureException("it is encrypted, or lies in another file");
      } else if (chunk == null
          || !chunk.isSetMeta_data()
          || chunk.getMeta_data().getType() != field.element().getType()) {
        throw new DamagedFileException("a row group does not match the schema");
      } else if (group.getNum_rows() > 0) {
        groups.add(new Group(chunk.getMeta_data(), group.getNum_rows()));
      }
    }
  }

  /** Whether the footer gives each row so many entries. */
  boolean hasEntriesPerRow(long count) {
    return groups.stream()
        .allMatch(
            it -> it.chunk.num_values % it.rows == 0 && it.chunk.num_values / it.rows == count);
  }

  /** Whether all the bytes beyond ASCII were Latin-1 before we exported them. */
  boolean wasLatin1() {
    return groups.stream()
        .filter(group -> group.chunk.isSetKey_value_metadata())
        .flatMap(group -> group.chunk.getKey_value_metadata().stream())
        .distinct()
        .toList()
        .equals(List.of(new KeyValue(KeyValues.CHARSETS).setValue(KeyValues.LATIN_1)));
  }

  /** Whether a value is null, if the footer tells. */
  Optional<Boolean> hasNulls() {
    boolean known = true;
    for (Group group : field.isNullable() ? groups : List.<Group>of()) {
      if (!group.chunk.isSetStatistics() || !group.chunk.getStatistics().isSetNull_count()) {
        known = false;
      } else if (group.chunk.getStatistics().getNull_count() != 0) {
        return Optional.of(true);
      }
    }
    return known ? Optional.of(false) : Optional.empty();
  }

  /** The data pages that are not empty. */
  synchronized List<Page> all() {
    if (pages == null) {
      List<Page> found = new ArrayList<>();
      long row = 0;
      for (Group group : groups) {
        list(group.chunk, row, found);
        row += group.rows;
      }
      pages = found;
    }
    return pages;
  }

  private void list(ColumnMetaData chunk, long row, List<Page> into) {
    long at = chunk.getData_page_offset();
    if (chunk.getDictionary_page_offset() > 0) {
      at = Math.min(at, chunk.getDictionary_page_offset());
    }
    Page dictionary = null;
    for (long left = chunk.getNum_values(); left != 0; ) {
      CancelledException.check();
      PageHeader header = new PageHeader();
      long offset = readHeader(at, header);
      int entries =
          switch (header.getType()) {
            case DATA_PAGE ->
                header.isSetData_page_header() ? header.data_page_header.num_values : -1;
            case DATA_PAGE_V2 ->
                header.isSetData_page_header_v2() ? header.data_page_header_v2.num_values : -1;
            case DICTIONARY_PAGE -> header.isSetDictionary_page_header() ? 0 : -1;
            case INDEX_PAGE -> 0;
          };
      int size = header.getCompressed_page_size();
      if (entries < 0 || entries > left || size < 0 || size > file.dataEnd() - offset) {
        throw new DamagedFileException(
            "the page header at byte " + at + " does not fit the footer");
      }
      long first = left == chunk.getNum_values() ? row : -1;
      Page page = new Page(header, offset, chunk.getCodec(), dictionary, entries, first);
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        dictionary = page;
      } else if (entries > 0) {
        into.add(page);
      }
      left -= entries;
      at = offset + size;
    }
  }

  /** Returns where the header ends, which nothing tells beforehand. */
  private long readHeader(long at, PageHeader into) {
    long most = at < 0 ? 0 : Math.min(MAX_HEADER_BYTES, file.dataEnd() - at);
    for (long size = 0; size < most; ) {
      size = Math.min(most, Math.max(USUAL_HEADER_BYTES, 16 * size));
      ByteBuffer bytes = file.source().read(at, (int) size);
      into.clear();
      if (Thrift.decode(bytes, into)) {
        return at + bytes.position();
      }
    }
    throw new DamagedFileException("the page header at byte " + at + " is damaged");
  }

  /** Works on a page, and names it in a failure. */
  <T> T read(Page page, Scratch scratch, Reading<T> work) {
    CancelledException.check();
    String place = "the page at byte " + page.offset;
    try {
      return work.of(body(page, scratch));
    } catch (DamagedFileException | LimitExceededException e) {
      throw Faults.at(e, place);
    } catch (IOException
        | IndexOutOfBoundsException
        | BufferUnderflowException
        | IllegalArgumentException
        | ArithmeticException
        | ParquetRuntimeException e) {
      throw new DamagedFileException(place + " does not decode", e);
    }
  }

  private Body body(Page page, Scratch scratch) throws IOException {
    PageHeader header = page.header;
    ByteBuffer stored = buffer(page, Buffer.STORED, header.getCompressed_page_size(), scratch);
    file.source().read(page.offset, stored);
    stored.flip();
    if (header.isSetCrc() && PendingChecks.verifies(file.options().verify())) {
      CRC32 crc = new CRC32();
      crc.update(stored.duplicate());
      if ((int) crc.getValue() != header.getCrc()) {
        throw Faults.with(new DamagedFileException("its CRC does not match"), Remedy.SKIP_CHECKS);
      }
    }
    int repetitionBits = Bits.width(field.lists().size());
    int definitionBits = Bits.width(field.defined());
    long size = header.getUncompressed_page_size();
    if (header.getType() == PageType.DATA_PAGE_V2) {
      DataPageHeaderV2 data = header.getData_page_header_v2();
      ByteBuffer repetitions = PageValues.take(stored, data.getRepetition_levels_byte_length());
      ByteBuffer definitions = PageValues.take(stored, data.getDefinition_levels_byte_length());
      return new Body(
          new Hybrid(repetitions, repetitionBits),
          new Hybrid(definitions, definitionBits),
          data.isIs_compressed() ? plain(page, stored, size - stored.position(), scratch) : stored,
          data.getEncoding());
    }
    ByteBuffer plain = plain(page, stored, size, scratch);
    if (header.getType() == PageType.DICTIONARY_PAGE) {
      return new Body(new Hybrid(plain, 0), new Hybrid(plain, 0), plain, Encoding.PLAIN);
    }
    DataPageHeader data = header.getData_page_header();
    if ((repetitionBits > 0 && data.getRepetition_level_encoding() != Encoding.RLE)
        || (definitionBits > 0 && data.getDefinition_level_encoding() != Encoding.RLE)) {
      throw new UnsupportedFeatureException("its levels have an encoding other than RLE");
    }
    Hybrid repetitions = Hybrid.afterLength(plain, repetitionBits);
    Hybrid definitions = Hybrid.afterLength(plain, definitionBits);
    return new Body(repetitions, definitions, plain, data.getEncoding());
  }

  private static ByteBuffer buffer(Page page, Buffer key, long size, Scratch scratch) {
    boolean inJava = page.codec == CompressionCodec.SNAPPY || page.codec == CompressionCodec.GZIP;
    return inJava ? scratch.heap(key, size) : scratch.direct(key, size);
  }

  @SuppressWarnings("ByteBufferBackingArray") // A scratch's arrays start at offset 0.
  private static ByteBuffer plain(Page page, ByteBuffer stored, long size, Scratch scratch)
      throws IOException {
    if (page.codec == CompressionCodec.UNCOMPRESSED || size == 0) {
      return PageValues.take(stored, size);
    }
    ByteBuffer plain = buffer(page, Buffer.PLAIN, size, scratch);
    switch (page.codec) {
      case SNAPPY -> Snappy.decode(stored, plain);
      case ZSTD -> ZstdDecoder.of(scratch).decode(stored, plain);
      case LZ4_RAW -> Lz4Block.decode(stored, plain);
      case GZIP -> {
        try (InputStream in =
            new GZIPInputStream(
                new ByteArrayInputStream(stored.array(), stored.position(), stored.remaining()))) {
          if (in.readNBytes(plain.array(), 0, plain.limit()) < size || in.read() >= 0) {
            throw new DamagedFileException("it does not decode to its " + size + " bytes");
          }
        }
      }
      default ->
          throw new UnsupportedFeatureException(
              "the codec " + page.codec + " is not supported; SNAPPY, GZIP, ZSTD and LZ4_RAW are");
    }
    return plain.position(0);
  }

  /** Decodes the values of a page, of which the levels have told the number. */
  PageValues values(Page page, Body body, int count, Scratch scratch) throws IOException {
    // The library keeps deltas as longs, so the limit must allow for those.
    long limit = file.options().limit(Limit.PIECE_BYTES);
    if (count > limit / Long.BYTES) {
      throw new LimitExceededException("it has " + count + " values", Limit.PIECE_BYTES, limit);
    } else if (count == 0) {
      return new PageValues(body.values, 0, 0, null);
    } else if (body.encoding != Encoding.RLE_DICTIONARY
        && body.encoding != Encoding.PLAIN_DICTIONARY) {
      return PageValues.decode(body.values, body.encoding, field.element(), count, scratch);
    } else if (page.dictionary == null) {
      throw new DamagedFileException("it has no dictionary");
    }
    return dictionary(page.dictionary).lookUp(body.values, count, scratch);
  }

  private PageValues dictionary(Page page) {
    Dictionary known = latest.get();
    if (known == null || known.offset != page.offset) {
      int count = page.header.getDictionary_page_header().getNum_values();
      try (PooledScratch own = PooledScratch.borrow(file.options())) {
        known =
            new Dictionary(page.offset, read(page, own, it -> values(page, it, count, own).kept()));
      }
      latest = new SoftReference<>(known);
    }
    return known.values;
  }
}
