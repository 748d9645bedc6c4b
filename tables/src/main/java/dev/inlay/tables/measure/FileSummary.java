package dev.inlay.tables.measure;

import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.FileDescription.Copies;
import dev.inlay.parquet.FileDescription.Decoder;
import dev.inlay.parquet.FileDescription.EmbeddedChunk;
import dev.inlay.parquet.FileDescription.RowGroup;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.foreign.WrappedOriginal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file's description, added up by column. Decoders are counted apart from the columns. */
public final class FileSummary {
  private final String name;
  private final long rows;
  private final @Nullable String createdBy;
  private final List<String> metadataKeys;
  private final FileDescription description;
  private final @Nullable WrappedOriginal original;
  private final List<ColumnSummary> columns = new ArrayList<>();
  private final Map<DecoderHash, Integer> storedSizes = new HashMap<>();
  private long decoderBytes;

  public FileSummary(String name, InlayFile file) throws IOException {
    this.name = name;
    this.rows = file.rowCount();
    this.createdBy = file.createdBy();
    this.metadataKeys = List.copyOf(file.metadata().keySet());
    this.original = file.original().orElse(null);
    this.description = file.describe();
    for (Decoder decoder : description.decoders()) {
      DecoderModule module = decoder.module();
      storedSizes.put(decoder.hash(), module == null ? 0 : module.storedSize());
    }
    for (Column column : file.schema().columns()) {
      columns.add(new ColumnSummary(column));
    }
    for (RowGroup rowGroup : description.rowGroups()) {
      for (Copies copies : rowGroup.columns()) {
        EmbeddedChunk embedded = copies.embedded();
        long module = embedded == null ? 0 : moduleBytes(embedded);
        columns.get(copies.column().index()).add(copies, module);
        decoderBytes += module;
      }
    }
  }

  /** How much of a chunk is a copy of its decoder. */
  public long moduleBytes(EmbeddedChunk chunk) {
    return chunk.holdsModule()
        ? Math.min(chunk.headLength(), storedSizes.getOrDefault(chunk.decoder(), 0))
        : 0;
  }

  public String name() {
    return name;
  }

  public long rows() {
    return rows;
  }

  public String layout() {
    return description.layout().name().toLowerCase(Locale.ROOT);
  }

  /** The foreign file that this one wraps. */
  public Optional<WrappedOriginal> original() {
    return Optional.ofNullable(original);
  }

  /** What the original takes of this file. */
  public long originalBytes() {
    return original == null || original.beside() ? 0 : original.length();
  }

  public FileDescription description() {
    return description;
  }

  public List<ColumnSummary> columns() {
    return Collections.unmodifiableList(columns);
  }

  public long length() {
    return description.length();
  }

  public long standardBytes() {
    return columns.stream().mapToLong(ColumnSummary::standardBytes).sum();
  }

  public long embeddedBytes() {
    return columns.stream().mapToLong(ColumnSummary::embeddedBytes).sum();
  }

  /** All stored copies of all decoders. */
  public long decoderBytes() {
    return decoderBytes;
  }

  /** The footer, indexes, bloom filters and anything else outside the chunks. */
  public long otherBytes() {
    return length() - standardBytes() - embeddedBytes() - decoderBytes - originalBytes();
  }

  public @Nullable String createdBy() {
    return createdBy;
  }

  public List<String> metadataKeys() {
    return metadataKeys;
  }
}
