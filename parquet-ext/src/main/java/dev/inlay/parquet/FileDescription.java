package dev.inlay.parquet;

import dev.inlay.pages.EncodingTree;
import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds and where. Making it runs no decoder.
 *
 * @param decoders those that embedded chunks name, in order of first use
 * @param regions the metadata outside the chunks, in file order
 */
public record FileDescription(
    Layout layout,
    long length,
    List<Decoder> decoders,
    List<RowGroup> rowGroups,
    List<Region> regions) {

  /** A decoder, whose module is null if a rewrite dropped every copy of it from the file. */
  public record Decoder(String name, DecoderHash hash, @Nullable DecoderModule module) {
    /** The module's length in bytes, or 0 if it is missing. */
    public int size() {
      return module == null ? 0 : module.size();
    }
  }

  /** One row group, with an entry for each of the schema's columns. */
  public record RowGroup(long rowCount, List<Copies> columns) {}

  /**
   * The one or two chunks that a column has in a row group.
   *
   * @param omission why there is no embedded chunk; null if there is one, and in a standard file
   */
  public record Copies(
      Column column,
      @Nullable StandardChunk standard,
      @Nullable EmbeddedChunk embedded,
      @Nullable Omission omission) {}

  /** A chunk of standard pages. {@code valueCount} includes nulls. */
  public record StandardChunk(
      long offset, long length, long valueCount, String codec, List<String> encodings) {}

  /**
   * A head page and its opaque pages. {@code valueCount} includes nulls.
   *
   * @param headLength how much of {@code length} the head page takes
   * @param holdsModule whether the head page has a copy of the decoder
   */
  public record EmbeddedChunk(
      long offset,
      long length,
      long valueCount,
      long headLength,
      boolean holdsModule,
      long pageCount,
      DecoderHash decoder,
      EncodingTree encoding) {}

  /** A run of metadata. The length of a bloom filter is 0 if its writer did not record it. */
  public record Region(Kind kind, long offset, long length) {
    public enum Kind {
      PAGE_INDEX,
      BLOOM_FILTER,
      INDEX,
      TRAILER,
      FOOTER
    }
  }
}
