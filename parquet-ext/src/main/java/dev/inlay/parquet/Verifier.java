package dev.inlay.parquet;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.pages.chunk.Sandbox;
import dev.inlay.parquet.internal.format.EncryptedFileException;
import dev.inlay.parquet.internal.format.FileIndex;
import dev.inlay.parquet.internal.format.FileTail;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.io.LocalCopy;
import dev.inlay.parquet.internal.read.Chunk;
import dev.inlay.parquet.internal.read.ChunkCopies;
import dev.inlay.parquet.internal.read.Original;
import dev.inlay.parquet.internal.statistics.ChunkAudit;
import dev.inlay.parquet.internal.statistics.Statistic;
import dev.inlay.parquet.internal.vector.ColumnMatcher;
import dev.inlay.parquet.internal.vector.VectorSource;
import dev.inlay.parquet.internal.verify.CopyViews;
import dev.inlay.parquet.internal.verify.DictionaryOrder;
import dev.inlay.parquet.internal.verify.EmbeddedChunkCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.Type;

/**
 * Checks files. Faults in their content go into the report; only failures of storage are thrown.
 * Each file's read options say which decoders may run, and one that is refused is a problem.
 */
public final class Verifier {
  private static final int MOST_PROBLEMS = 100;

  private final InlayFile file;
  private final CopyViews views;
  private final List<String> problems = new ArrayList<>();
  private ScanStats stats = ScanStats.NONE;

  private Verifier(InlayFile file) {
    this.file = file;
    this.views = CopyViews.of(file, file.opened());
  }

  /**
   * Checks every checksum, that every page of every copy decodes, that a dual file's copies agree,
   * that the decoders' optional exports agree with plain decoding, and that every statistic and
   * index holds for the values. Stops after 100 problems. A wrapped file's original is checked by
   * its hash, and if it is remote, first fetched into a temporary file.
   */
  public static VerifyReport verify(InlayFile file) throws IOException {
    Original original = file.opened().original();
    if (original == null || !file.opened().storage().isSlow()) {
      return verifyAll(file);
    }
    // Each column is read by itself, and records would be fetched for every one of them.
    try (var copy = new LocalCopy(original::copyTo)) {
      return verifyAll(file.withOriginalIn(copy.storage()));
    } catch (InlayException damaged) {
      return new VerifyReport(file.rowCount(), 0, 0, List.of(damaged.getMessage()));
    }
  }

  private static VerifyReport verifyAll(InlayFile file) throws IOException {
    var verifier = new Verifier(file);

    verifier.check(verifier::checkFrame);
    Original original = file.opened().original();
    if (original != null) {
      verifier.check(() -> original.copyTo(OutputStream.nullOutputStream()));
    }
    if (!file.tail().footer().isEncrypted()) {
      for (int i = 0; i < file.rowGroupCount(); i++) {
        int rowGroup = i;
        for (Column column : file.schema().columns()) {
          verifier.check(() -> verifier.checkChunk(rowGroup, column));
        }
        verifier.check(() -> verifier.checkSorting(rowGroup));
      }
    }
    return verifier.report();
  }

  private void checkFrame() throws IOException {
    if (file.tail().footer().isEncrypted()) {
      throw new EncryptedFileException(Places.FOOTER);
    }
    var start = ByteBuffer.allocate(Integer.BYTES);
    file.opened().sharedSource().read(0, start);
    if (start.flip().order(ByteOrder.LITTLE_ENDIAN).getInt() != FileTail.MAGIC) {
      throw new CorruptDataException(new Place("offset 0"), "the file does not start with PAR1");
    }
    InlayException fault = file.tail().indexFault();
    if (fault != null) {
      throw new InlayException(
          new Place("trailer"),
          "readers fall back to the standard chunks: " + fault.getMessage(),
          fault);
    }
    FileIndex index = file.tail().index();
    for (int i = 0; index != null && i < index.modules().size(); i++) {
      file.opened().module(i);
    }
  }

  private void checkChunk(int rowGroup, Column column) throws IOException {
    try {
      ChunkCopies copies = views.copies(rowGroup, column);
      Chunk embedded = copies.embedded();
      ChunkAudit audit = ChunkAudit.ofFooterChunk(copies);
      ChunkAudit second = null;
      if (copies.standard() != null && embedded != null) {
        second = ChunkAudit.ofCopy(embedded);
        compareCopies(rowGroup, column, audit, second);
      } else {
        decode(embedded != null ? views.embedded() : views.standard(), rowGroup, column, audit);
      }
      String kind = copies.standard() != null ? "standard chunk" : "embedded chunk";
      addFaults(audit.finish().faults(), kind, rowGroup, column);
      if (second != null) {
        addFaults(second.finish().faults(), "embedded chunk", rowGroup, column);
      }
      views.declaredDictionary(rowGroup, column);
      if (embedded != null) {
        try (Sandbox sandbox = file.newSandbox()) {
          EmbeddedChunkCheck.run(embedded, sandbox);
        }
      }
    } catch (InlayException e) {
      throw views.located(e, rowGroup, column);
    }
  }

  private void addFaults(Map<Statistic, String> faults, String kind, int rowGroup, Column column) {
    faults.forEach(
        (statistic, reason) ->
            add(
                "%s, row group %d, column %s: %s: %s"
                    .formatted(file, rowGroup, column, statistic.complaint(kind), reason)));
  }

  private void checkSorting(int rowGroup) throws IOException {
    int sound = views.soundSortingColumns(rowGroup);
    if (sound < file.opened().rowGroup(rowGroup).getSorting_columnsSize()) {
      throw new CorruptDataException(
          new Place(file + ", row group " + rowGroup),
          Statistic.SORT_ORDER.complaint("row group") + ": see its sorting column " + sound);
    }
  }

  private void decode(InlayFile view, int rowGroup, Column column, ChunkAudit audit)
      throws IOException {
    try (ColumnCursor cursor = view.openColumn(rowGroup, column)) {
      VectorSource values = audited(cursor, audit);
      while (values.next() != null) {
        // Decoding and auditing are the check.
      }
      stats = stats.plus(cursor.stats());
    }
  }

  private void compareCopies(int rowGroup, Column column, ChunkAudit first, ChunkAudit second)
      throws IOException {
    try (ColumnCursor standard = views.standard().openColumn(rowGroup, column);
        ColumnCursor embedded = views.embedded().openColumn(rowGroup, column)) {
      long row = firstDifference(audited(standard, first), audited(embedded, second));
      stats = stats.plus(standard.stats()).plus(embedded.stats());
      if (row >= 0) {
        throw CopyViews.copiesDiffer(row);
      }
    }
  }

  private static VectorSource audited(ColumnCursor cursor, ChunkAudit audit) {
    return () -> {
      ColumnVector vector = cursor.next();
      if (vector != null) {
        audit.add(vector);
      }
      return vector;
    };
  }

  /** The first row that differs or that only one side has, or -1. */
  private static long firstDifference(VectorSource left, VectorSource right) throws IOException {
    var matcher = new ColumnMatcher(left);
    ColumnVector vector = right.next();
    while (vector != null && matcher.matches(vector)) {
      vector = right.next();
    }
    boolean same = vector == null && matcher.isExhausted();
    return same ? -1 : matcher.matchedRows();
  }

  /**
   * Checks that two files have the same fields and the same rows, bit for bit, and the same
   * categories in the same order where both make a column a dictionary. Their layouts, row groups,
   * metadata and the names of their schemas' roots may differ.
   */
  public static VerifyReport compare(InlayFile file, InlayFile other) throws IOException {
    var verifier = new Verifier(file);
    verifier.check(() -> compareShapes(file, other));
    if (verifier.problems.isEmpty()) {
      CopyViews others = CopyViews.of(other, other.opened());
      for (Column column : file.schema().columns()) {
        verifier.check(
            () -> {
              verifier.compareColumn(other, column);
              verifier.compareCategories(others, column);
            });
      }
    }
    return verifier.report();
  }

  private static void compareShapes(InlayFile file, InlayFile other) throws InlayException {
    List<Type> fields = file.schema().messageType().getFields();
    List<Type> others = other.schema().messageType().getFields();
    for (int i = 0; i < Math.max(fields.size(), others.size()); i++) {
      if (i >= fields.size() || i >= others.size() || !fields.get(i).equals(others.get(i))) {
        throw new InlayException(
            new Place(file.toString()),
            "the schemas differ: field %d is %s, but in %s it is %s"
                .formatted(i, describe(fields, i), other, describe(others, i)));
      }
    }
    if (file.rowCount() != other.rowCount()) {
      throw new InlayException(
          new Place(file.toString()),
          "the row counts differ: it has %d rows, but %s has %d"
              .formatted(file.rowCount(), other, other.rowCount()));
    }
  }

  private static String describe(List<Type> fields, int position) {
    return position < fields.size()
        ? fields.get(position).toString().replaceAll("\\s+", " ")
        : "absent";
  }

  private void compareColumn(InlayFile other, Column column) throws IOException {
    try (ColumnCursor left = wholeColumn(file, column.index());
        ColumnCursor right = wholeColumn(other, column.index())) {
      long row = firstDifference(left::next, right::next);
      stats = stats.plus(left.stats()).plus(right.stats());
      if (row >= 0) {
        throw new InlayException(
            new Place(file.toString()),
            "column %s differs from %s at row %d".formatted(column, other, row));
      }
      if (left.stats().fallbacks() + right.stats().fallbacks() > 0) {
        throw new InlayException(
            new Place(file.toString()),
            "column " + column + " could only be compared by falling back to standard pages");
      }
    }
  }

  private void compareCategories(CopyViews others, Column column) throws IOException {
    if (views.categoricals().contains(column)
        && others.categoricals().contains(others.file().schema().columns().get(column.index()))
        && !DictionaryOrder.isSame(views, others, column.index())) {
      throw new InlayException(
          new Place(file.toString()),
          "column %s differs from %s in its dictionary's entries or their order"
              .formatted(column, others.standard()));
    }
  }

  private static ColumnCursor wholeColumn(InlayFile file, int column) {
    return new ColumnCursor(
        file.scan().columns(List.of(file.schema().columns().get(column))).build());
  }

  private interface Check {
    void run() throws IOException;
  }

  private void check(Check check) throws IOException {
    try {
      if (problems.size() < MOST_PROBLEMS) {
        check.run();
      }
    } catch (InlayException e) {
      add(views.named(e).getMessage());
    }
  }

  /** A page that cannot be read is met again if its column is a sorting column. */
  private void add(String problem) {
    if (problems.size() < MOST_PROBLEMS && !problems.contains(problem)) {
      problems.add(problem);
    }
  }

  private VerifyReport report() {
    return new VerifyReport(file.rowCount(), stats.sandboxPages(), stats.standardPages(), problems);
  }
}
