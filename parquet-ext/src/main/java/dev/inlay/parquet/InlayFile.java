package dev.inlay.parquet;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.chunk.Sandbox;
import dev.inlay.parquet.foreign.WrappedOriginal;
import dev.inlay.parquet.internal.format.FileTail;
import dev.inlay.parquet.internal.format.ParquetJava;
import dev.inlay.parquet.internal.io.LocalStorage;
import dev.inlay.parquet.internal.io.Storage;
import dev.inlay.parquet.internal.io.StreamStorage;
import dev.inlay.parquet.internal.read.Describer;
import dev.inlay.parquet.internal.read.OpenFile;
import dev.inlay.parquet.internal.read.Original;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.io.InputFile;
import org.jspecify.annotations.Nullable;

/**
 * An open Parquet file of any layout. Thread-safe: any number of scans may run on it at once.
 *
 * <p>A fault in the file's content is an {@link dev.inlay.pages.InlayException}. A failure of its
 * storage is any other {@link IOException}.
 */
public final class InlayFile implements Closeable {
  private static final int CURSOR_ROWS = 1 << 15;

  private final OpenFile file;
  private final boolean ownsStorage;

  private InlayFile(OpenFile file, boolean ownsStorage) {
    this.file = file;
    this.ownsStorage = ownsStorage;
  }

  public static InlayFile open(Path path) throws IOException {
    return open(path, ReadOptions.DEFAULT);
  }

  /** The fastest way to read a local file. */
  public static InlayFile open(Path path, ReadOptions options) throws IOException {
    ParquetJava.require();
    return new InlayFile(OpenFile.open(new LocalStorage(path), options), true);
  }

  public static InlayFile open(InputFile input) throws IOException {
    return open(input, ReadOptions.DEFAULT);
  }

  public static InlayFile open(InputFile input, ReadOptions options) throws IOException {
    ParquetJava.require();
    return new InlayFile(OpenFile.open(new StreamStorage(input), options), true);
  }

  /** A view of this file under other options, usable until this file is closed. */
  public InlayFile withOptions(ReadOptions options) {
    return new InlayFile(file.withOptions(options), false);
  }

  public ReadOptions options() {
    return file.options();
  }

  /** A file that another tool rewrote has no trailer, so this may have to read page headers. */
  public Layout layout() throws IOException {
    return file.layout();
  }

  /** The foreign file that this one wraps, if it is a wrapped file. Its layout is then compact. */
  public Optional<WrappedOriginal> original() {
    return Optional.ofNullable(file.original()).map(Original::describe);
  }

  public Schema schema() {
    return file.schema();
  }

  public long rowCount() {
    return file.rowCount();
  }

  public int rowGroupCount() {
    return file.rowGroupCount();
  }

  public long rowGroupRows(int rowGroup) {
    return file.rowGroup(file.requireRowGroup(rowGroup)).num_rows;
  }

  /** The footer's keys, in order. A key may have no value. */
  public Map<String, @Nullable String> metadata() {
    return file.tail().footer().keyValues();
  }

  public @Nullable String createdBy() {
    return footer().created_by;
  }

  /** What the footer says that a row group's pages take before compression. */
  public long rowGroupBytes(int rowGroup) {
    return file.rowGroup(file.requireRowGroup(rowGroup)).total_byte_size;
  }

  /** Whether a leaf has a converted type and no logical type, as older writers leave it. */
  public boolean hasOnlyConvertedType(Column column) {
    file.requireColumn(column);
    SchemaElement leaf =
        footer().schema.stream()
            .skip(1)
            .filter(SchemaElement::isSetType)
            .skip(column.index())
            .findFirst()
            .orElseThrow();
    return leaf.isSetConverted_type() && !leaf.isSetLogicalType();
  }

  private FileMetaData footer() {
    return file.tail().footer().metadata();
  }

  /** The file's size in bytes. */
  public long length() {
    return file.storage().length();
  }

  /** Reads every head page. */
  public FileDescription describe() throws IOException {
    return Describer.describe(file);
  }

  public ScanBuilder scan() {
    return new ScanBuilder(file);
  }

  public ColumnCursor openColumn(int rowGroup, Column column) {
    return new ColumnCursor(
        scan().rowGroups(rowGroup).columns(List.of(column)).batchRows(CURSOR_ROWS).build());
  }

  /** The number of non-null values. Like all aggregates, it scans where statistics do not say. */
  public long count(Column column) throws IOException {
    return new Aggregates(file, column).counts().values();
  }

  /** The number of slots without a value. In a repeated column, empty lists are among them. */
  public long nullCount(Column column) throws IOException {
    return new Aggregates(file, column).counts().nulls();
  }

  /**
   * The least value in the column's sort order, as a vector of one row, or null if there is none.
   * As in SQL, every NaN is greater than every number.
   *
   * @throws IllegalArgumentException if the column has no sort order
   */
  public @Nullable ColumnVector min(Column column) throws IOException {
    return new Aggregates(file, column).extreme(false);
  }

  /** The greatest value; see {@link #min}. */
  public @Nullable ColumnVector max(Column column) throws IOException {
    return new Aggregates(file, column).extreme(true);
  }

  InlayFile withOriginalIn(Storage copy) {
    return new InlayFile(file.withOriginalIn(copy), false);
  }

  OpenFile opened() {
    return file;
  }

  FileTail tail() {
    return file.tail();
  }

  Sandbox newSandbox() {
    return file.newSandbox();
  }

  @Override
  public void close() throws IOException {
    if (ownsStorage) {
      file.storage().close();
    }
  }

  /** The file's name, as errors give it. */
  @Override
  public String toString() {
    return file.storage().name();
  }
}
