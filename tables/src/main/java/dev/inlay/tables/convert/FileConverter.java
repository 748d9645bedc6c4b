package dev.inlay.tables.convert;

import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.ConversionResult;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.foreign.ForeignRows;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.WrappedOriginal;
import dev.inlay.parquet.importing.ImportedTable;
import dev.inlay.parquet.importing.Importer;
import dev.inlay.tables.Table;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.TableLogs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts one file. The output appears whole or not at all, is never the input itself, and is
 * closed to whoever cannot read the input. Options that do not suit a file's columns are an {@link
 * IllegalArgumentException}.
 *
 * @param importers the formats besides Parquet. A file goes to the first that recognizes its name.
 *     The very first also gets a single file that none recognizes and that is not Parquet.
 * @param sortBy the columns to sort each output by, if any. Rows that do not fit the heap wait in a
 *     temporary file.
 */
public record FileConverter(
    WriteOptions writing, ReadOptions reading, List<Importer> importers, List<SortKey> sortBy) {

  /** The heap to allow for one file's row group, read and written. */
  static final long HEAP_PER_FILE = 512L << 20;

  private static final Pattern PROSE =
      Pattern.compile("(?i)(readme|licen[cs]e)(\\.(txt|rst|adoc|html|pdf))?|.*\\.md");

  public FileConverter {
    importers = List.copyOf(importers);
    sortBy = List.copyOf(sortBy);
  }

  public FileConverter(WriteOptions writing, ReadOptions reading, List<Importer> importers) {
    this(writing, reading, importers, List.of());
  }

  public FileConverter withSortBy(List<SortKey> keys) {
    return new FileConverter(writing, reading, importers, keys);
  }

  /** The name for a file's output: an importer's extension becomes {@code .parquet}. */
  public String outputName(String inputName) {
    for (Importer importer : importers) {
      String stem = importer.stem(inputName);
      if (!stem.equals(inputName)) {
        return stem + ".parquet";
      }
    }
    return inputName;
  }

  /**
   * Converts a file.
   *
   * @param progress is told the share of the work that is done
   */
  public ConvertedFile convert(
      Location input, Location target, boolean replace, DoubleConsumer progress)
      throws IOException {
    Location output = target.listed();
    requireApart(input, output);
    try (Draft draft = begin(output, replace)) {
      draft.asPrivateAs(List.of(input));
      ConvertedFile converted = write(input, input.toString(), draft, progress);
      draft.commit();
      return converted;
    }
  }

  /** Fails if the output would replace the input, or the original that it takes its data from. */
  static void requireApart(Location input, Location output) throws IOException {
    if (!output.exists()) {
      return;
    }
    if (output.identity().equals(input.identity())) {
      throw new IOException(output + " is the input itself; name another output");
    }
    Optional<Location> neighbour =
        FileWrapper.originalName(input.name()).map(Objects.requireNonNull(input.parent())::resolve);
    if (neighbour.isPresent()
        && neighbour.get().exists()
        && neighbour.get().identity().equals(output.identity())
        && FileSet.isSidecar(input)) {
      throw new IOException(output + " holds the data of " + input + "; name another output");
    }
  }

  /**
   * Joins the files of a folder or a glob in one. Partition keys become columns, and schemas are
   * united as in a {@link Table}.
   */
  public ConvertedFile merge(
      FileSet inputs, Location target, boolean replace, DoubleConsumer progress)
      throws IOException {
    Location output = target.listed();
    new TableLogs().requireNone(Objects.requireNonNull(output.parent()));
    List<Member> members = dataFiles(inputs);
    for (Member member : members) {
      if (member.location().identity().equals(output.identity())) {
        throw new IOException(output + " is one of the inputs; name another output");
      }
      requireRecognized(member.location());
    }
    try (Draft draft = begin(output, replace);
        var joining = new Joining(this, members, inputs.root().toString())) {
      draft.asPrivateAs(members.stream().map(Member::location).toList());
      ConvertedFile merged = joining.write(Long.MAX_VALUE, () -> draft, progress).get(0);
      draft.commit();
      return merged;
    }
  }

  /**
   * The files of a folder or a glob that hold live rows. A wrapped file stands for its original
   * beside it, whose rows would otherwise come twice. There is one at least.
   */
  static List<Member> dataFiles(FileSet inputs) throws IOException {
    List<Member> live = inputs.live().members();
    Map<String, Location> byPath = new HashMap<>();
    live.forEach(member -> byPath.put(member.relative(), member.location()));
    List<Member> members = new ArrayList<>();
    for (Member member : live) {
      Location sidecar = byPath.get(member.relative() + WrapOptions.SIDECAR_SUFFIX);
      if (!PROSE.matcher(member.location().name()).matches()
          && (sidecar == null || !standsFor(sidecar, member.location()))) {
        members.add(member);
      }
    }
    if (members.isEmpty()) {
      throw new IOException(
          inputs.root()
              + ": no data files found"
              + (inputs.kind() == FileSet.Kind.GLOB ? " for the glob" : ""));
    }
    return members;
  }

  private static boolean standsFor(Location wrapped, Location original) throws IOException {
    return FileSet.isSidecar(wrapped) || FileWrapper.wraps(wrapped, original);
  }

  /**
   * Converts a stream. It is first saved to a private temporary file, since Parquet is read from
   * its end and text is read twice.
   *
   * @param name the stream's name in messages
   * @param progress is given the stream's size, and returns what to tell the share that is done
   */
  public ConvertedFile convert(
      InputStream input,
      String name,
      Location output,
      boolean replace,
      LongFunction<DoubleConsumer> progress)
      throws IOException {
    try (Draft draft = begin(output, replace)) {
      Path saved = Files.createTempFile("inlay-input", "");
      saved.toFile().deleteOnExit();
      try {
        long size;
        try (OutputStream out = Files.newOutputStream(saved)) {
          size = input.transferTo(out);
        }
        ConvertedFile converted =
            write(new LocalLocation(saved), name, draft, progress.apply(size));
        draft.commit();
        return converted;
      } finally {
        Files.delete(saved);
      }
    }
  }

  static Draft begin(Location output, boolean replace) throws IOException {
    if (!replace && output.exists()) {
      throw new IOException(output + " already exists; pass --force to replace it");
    }
    Objects.requireNonNull(output.parent()).removeLeftovers();
    return Draft.create(output, replace);
  }

  FileConverter withThreads(int threads) {
    return new FileConverter(writing.withThreads(threads), reading, importers, sortBy);
  }

  /** The heap that one of several conversions at once can count on. */
  long heapBytes() {
    long heap = Runtime.getRuntime().maxMemory();
    return heap
        / Math.max(1, Math.min(heap / HEAP_PER_FILE, Runtime.getRuntime().availableProcessors()));
  }

  /** Among many files, a format is never guessed. */
  void requireRecognized(Location input) throws IOException {
    if (importerNamed(input) == null && !isParquet(input)) {
      throw new IOException(input + ": not Parquet, and not named as text; see --input-format");
    }
  }

  /** Null for Parquet. */
  @Nullable Importer importerOf(Location input) throws IOException {
    Importer importer = importerNamed(input);
    Importer chosen = importer != null || isParquet(input) ? importer : importers.get(0);
    boolean picks =
        importers.stream()
            .anyMatch(each -> each instanceof ForeignRows rows && rows.options().picksPart());
    if (picks && !(chosen instanceof ForeignRows)) {
      throw new IllegalArgumentException(
          input + ": --table and --columns are only for foreign files that are not wrapped");
    }
    return chosen;
  }

  private @Nullable Importer importerNamed(Location input) {
    return importers.stream()
        .filter(each -> each.recognizes(input.name()))
        .findFirst()
        .orElse(null);
  }

  private boolean isParquet(Location input) throws IOException {
    return importers.isEmpty() || FileSet.isParquet(input);
  }

  /** Writes the whole draft, which the caller then commits. */
  ConvertedFile write(Location file, String name, Draft draft, DoubleConsumer progress)
      throws IOException {
    if (!sortBy.isEmpty()) {
      try (var joining = new Joining(this, List.of(new Member(file, file.name())), name)) {
        return joining.write(Long.MAX_VALUE, () -> draft, progress).get(0);
      }
    }
    var state = new InputState(file.pinned());
    Location input = state.file();
    long size = state.size();
    Importer importer = importerOf(input);
    ConvertedFile converted;
    try {
      converted =
          importer == null
              ? writeParquet(input, name, draft, progress)
              : writeImported(importer.open(input.inputFile(), name, progress), name, size, draft);
    } catch (IllegalArgumentException e) {
      // Options are checked against the schema before anything is written.
      if (draft.size() == 0) {
        throw e;
      }
      throw new IOException(name + ": " + e.getMessage(), e);
    }
    state.requireUnchanged();
    return converted;
  }

  private ConvertedFile writeParquet(
      Location input, String name, Draft draft, DoubleConsumer progress) throws IOException {
    try (InlayFile file = input.open(reading)) {
      ConversionResult result =
          Converter.convert(
              file, draft, writing, rows -> progress.accept((double) rows / file.rowCount()));
      List<String> notes = new ArrayList<>();
      result.repairs().forEach(repair -> notes.add("repaired " + repair));
      file.original().ifPresent(unused -> notes.add(ForeignRows.LEFT_OUT));
      long beside =
          file.original().filter(WrappedOriginal::beside).map(WrappedOriginal::length).orElse(0L);
      return new ConvertedFile(
          name,
          1,
          draft.target(),
          file.length() + beside,
          draft.size(),
          result.rows(),
          Map.of(),
          notes);
    }
  }

  private ConvertedFile writeImported(ImportedTable table, String name, long size, Draft draft)
      throws IOException {
    WriteOptions options = writing.withMetadata(table.metadata()).withMetadata(writing.metadata());
    try (BatchWriter writer = BatchWriter.create(draft, table.schema(), options)) {
      table.read(writer::write);
      writer.finish();
    }
    return new ConvertedFile(
        name,
        1,
        draft.target(),
        size,
        draft.size(),
        table.rowCount(),
        table.types(),
        table.notes());
  }
}
