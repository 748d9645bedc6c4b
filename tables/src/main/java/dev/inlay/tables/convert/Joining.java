package dev.inlay.tables.convert;

import static java.util.Objects.requireNonNull;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.SortColumn;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.foreign.ForeignRows;
import dev.inlay.tables.Table;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.internal.rewrite.JoinedFooters;
import dev.inlay.tables.internal.rewrite.TableRows;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the rows of some files anew: as one table, sorted if that is asked, and cut by size. */
final class Joining implements Closeable {
  /** A file that is this near to its size is not given one more row group. */
  private static final double FULL = 0.8;

  private static final long MOST_SORT_BYTES = 256 << 20;

  /** Starts the files, in order. The caller closes them. */
  interface Drafts {
    Draft next() throws IOException;
  }

  private final FileConverter converter;
  private final List<Member> members;
  private final String name;
  private final List<ConvertedFile> written = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Path> temporaries = new ArrayList<>();
  private Map<String, String> types = Map.of();
  private @Nullable BatchWriter writer;
  private @Nullable Draft draft;
  private long rows;
  private long inputBytes;

  /** Folders named {@code key=value} in the members' relative paths become columns. */
  Joining(FileConverter converter, List<Member> members, String name) {
    this.converter = converter;
    this.members = members;
    this.name = name;
  }

  /** Writes whole drafts, which the caller then commits. There is one at least. */
  List<ConvertedFile> write(long fileBytes, Drafts drafts, DoubleConsumer progress)
      throws IOException {
    List<InputState> states = new ArrayList<>();
    List<Member> parquet = new ArrayList<>();
    for (Member member : members) {
      var state = new InputState(member.location().pinned());
      states.add(state);
      inputBytes += state.size();
      parquet.add(new Member(asParquet(state.file()), member.relative()));
    }
    var files = new FileSet(members.get(0).folder(), FileSet.Kind.FOLDER, parquet, List.of());
    Table table = Table.of(List.of(files), converter.reading());
    List<SortColumn> order =
        converter.sortBy().stream().map(key -> key.in(table.schema())).toList();
    var source = new TableRows(table, order, Math.min(MOST_SORT_BYTES, converter.heapBytes() / 6));
    var footers = new JoinedFooters(table);
    // Once is enough, though each foreign input has said it.
    if (notes.removeIf(note -> note.endsWith(ForeignRows.LEFT_OUT)) || footers.anyWrapped()) {
      notes.add(ForeignRows.LEFT_OUT);
    }
    if (!footers.dropped().isEmpty()) {
      notes.add(
          "left out footer keys that do not hold for all rows: "
              + String.join(", ", footers.dropped()));
    }
    try (InlayFile first = table.openFile(0)) {
      Opener opener =
          () -> {
            draft = drafts.next();
            writer = footers.newWriter(draft, table.schema(), first, converter.writing());
            writer.declareSorted(order);
            return writer;
          };
      source.sendTo(vectors -> write(vectors, fileBytes, opener), progress);
      if (writer != null || written.isEmpty()) {
        finish(writer != null ? writer : opener.open());
      }
    }
    for (InputState state : states) {
      state.requireUnchanged();
    }
    return written;
  }

  private interface Opener {
    BatchWriter open() throws IOException;
  }

  private void write(List<ColumnVector> vectors, long fileBytes, Opener opener) throws IOException {
    BatchWriter open = writer != null ? writer : opener.open();
    open.write(vectors);
    rows += vectors.get(0).rowCount();
    if (open.dataSize() >= fileBytes) {
      // Rows that wait to be encoded count for more than they will take.
      open.endRowGroup();
      if (open.dataSize() >= FULL * fileBytes) {
        finish(open);
        requireNonNull(draft).park();
      }
    }
  }

  /** The first file accounts for all inputs. */
  private void finish(BatchWriter open) throws IOException {
    open.finish();
    Draft done = requireNonNull(draft);
    written.add(
        written.isEmpty()
            ? new ConvertedFile(
                name, members.size(), done.target(), inputBytes, done.size(), rows, types, notes)
            : new ConvertedFile(name, 0, done.target(), 0, done.size(), rows, Map.of(), List.of()));
    writer = null;
    rows = 0;
  }

  /** Text gets its types as it would alone, in a temporary file. */
  private Location asParquet(Location input) throws IOException {
    if (converter.importerOf(input) == null) {
      return input;
    }
    String stem = input.name().replaceAll("[^\\w.=-]", "_");
    Path path =
        Files.createTempFile("inlay-", "-" + stem.substring(Math.max(0, stem.length() - 100)));
    path.toFile().deleteOnExit();
    temporaries.add(path);
    WriteOptions quick =
        WriteOptions.DEFAULT.withLayout(Layout.STANDARD).withThreads(converter.writing().threads());
    try (Draft saved = Draft.create(new LocalLocation(path), true)) {
      ConvertedFile imported =
          new FileConverter(quick, converter.reading(), converter.importers())
              .write(input, members.size() == 1 ? name : input.toString(), saved, share -> {});
      saved.commit();
      types = members.size() == 1 ? imported.types() : Map.of();
      imported
          .notes()
          .forEach(note -> notes.add((members.size() == 1 ? "" : input.name() + ": ") + note));
    }
    return new LocalLocation(path);
  }

  @Override
  public void close() throws IOException {
    try (BatchWriter unfinished = writer) {
      for (Path path : temporaries) {
        Files.deleteIfExists(path);
      }
    }
  }
}
