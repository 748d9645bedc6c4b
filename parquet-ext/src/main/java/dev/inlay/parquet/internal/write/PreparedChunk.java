package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.internal.dictionary.StoredDictionary;
import java.io.IOException;
import java.util.Objects;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.jspecify.annotations.Nullable;

/**
 * A chunk that lacks only its place in the file. The offsets in {@code metadata} and {@code
 * offsetIndex} count from the start of {@code pages}.
 *
 * @param head null for a standard chunk. It stays apart from the other pages, since only the file
 *     knows whether it must hold the module.
 */
record PreparedChunk(
    ColumnMetaData metadata,
    @Nullable Head head,
    Pages pages,
    byte @Nullable [] columnIndex,
    @Nullable OffsetIndex offsetIndex) {

  /** {@code decodeNanos} is the encoder's guess for all pages, or 0 for a chunk that is copied. */
  record Head(HeadPage page, DecoderModule module, double decodeNanos) {}

  /** The chunk's pages, from an encoder or from another file. */
  interface Pages {
    long size();

    int count();

    /** One page without its header. */
    byte[] body(int page) throws IOException;

    void writeTo(PageSink sink) throws IOException;
  }

  /** Takes one page after another, each in any number of pieces. */
  interface PageSink {
    void write(byte[] bytes, int offset, int length) throws IOException;

    void endPage();
  }

  /** This embedded chunk's decoder. */
  DecoderModule module() {
    return Objects.requireNonNull(head).module();
  }

  /** Carries over what another copy rightly says about the values, as opposed to their encoding. */
  PreparedChunk withFacts(ColumnMetaData facts) {
    metadata.setKey_value_metadata(facts.key_value_metadata);
    if (facts.isSetSize_statistics()) {
      metadata.setSize_statistics(facts.size_statistics);
    }
    if (facts.isSetGeospatial_statistics()) {
      metadata.setGeospatial_statistics(facts.geospatial_statistics);
    }
    if (metadata.isSetStatistics()
        && facts.isSetStatistics()
        && facts.statistics.isSetDistinct_count()) {
      metadata.statistics.setDistinct_count(facts.statistics.distinct_count);
    }
    return this;
  }

  /** This embedded chunk with a declared dictionary in its head page, or with none. */
  PreparedChunk withDictionary(@Nullable ColumnVector entries) throws IOException {
    Head old = Objects.requireNonNull(head);
    HeadPage page =
        old.page()
            .withDeclaredDictionary(entries == null ? null : StoredDictionary.headField(entries));
    return new PreparedChunk(
        metadata, new Head(page, old.module(), old.decodeNanos()), pages, columnIndex, offsetIndex);
  }
}
