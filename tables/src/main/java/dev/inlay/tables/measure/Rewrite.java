package dev.inlay.tables.measure;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** The ways to store a table that {@link Adviser} compares. */
public enum Rewrite {
  /** Ordinary Parquet with the input's own chunks and codec. */
  STANDARD(Layout.STANDARD, false),
  /** Ordinary Parquet with Zstandard: the gain that needs no Inlay. */
  RECOMPRESSED(Layout.STANDARD, true),
  /** What a conversion writes by default. */
  DUAL(Layout.DUAL, false),
  /** The same, with Zstandard for the standard chunks. */
  DUAL_RECOMPRESSED(Layout.DUAL, true),
  COMPACT(Layout.COMPACT, false);

  private final Layout layout;
  private final boolean recompresses;

  Rewrite(Layout layout, boolean recompresses) {
    this.layout = layout;
    this.recompresses = recompresses;
  }

  public Layout layout() {
    return layout;
  }

  public boolean recompresses() {
    return recompresses;
  }

  WriteOptions options() {
    WriteOptions options = WriteOptions.DEFAULT.withLayout(layout);
    return recompresses ? options.withCodec(CompressionCodecName.ZSTD) : options;
  }

  /** The rewrite that has this one's standard pages and no others. */
  Rewrite standardPages() {
    return recompresses ? RECOMPRESSED : STANDARD;
  }

  /** The same layout with the input's own codec. */
  Rewrite keepingCodec() {
    return switch (layout) {
      case STANDARD -> STANDARD;
      case DUAL -> DUAL;
      case COMPACT -> COMPACT;
    };
  }
}
