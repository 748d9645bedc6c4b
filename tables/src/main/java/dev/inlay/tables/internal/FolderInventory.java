package dev.inlay.tables.internal;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** What the footers and paths of a table's files say. It keeps a few numbers for each file. */
public final class FolderInventory extends Inventory {
  /** Opens a table's files. */
  public interface Opener {
    InlayFile open(Location location) throws IOException;
  }

  /**
   * What is remembered of one file.
   *
   * @param keys the slot of each of the form's keys, or null for a null
   */
  private record Known(FileForm form, List<byte @Nullable []> keys, long firstRow) {}

  private static final int MOST_THREADS = 8;
  private static final int FILES_PER_THREAD = 16;

  private final Opener opener;
  private final List<Known> files = new ArrayList<>();
  private final List<UnitedField> fields;
  private final Schema schema;
  private final Footers footers;
  private final long rowCount;
  private final IdentityHashMap<FileForm, List<LeafSource>> sources = new IdentityHashMap<>();

  /** Takes the files in order, and what their paths say. */
  public FolderInventory(List<Location> locations, Partitions partitions, Opener opener)
      throws IOException {
    this.opener = opener;
    footers = new Footers(locations, partitions);
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    Workers.run(Math.min(threads, locations.size() / FILES_PER_THREAD), locations.size(), footers);
    Map<FileForm, FileForm> forms = new LinkedHashMap<>();
    long rows = 0;
    for (int i = 0; i < locations.size(); i++) {
      Location location = locations.get(i);
      FileForm form = forms.get(footers.forms[i]);
      if (form == null) {
        form = new FileForm(footers.forms[i].stored(), partitions.fields(i), location);
        partitions.requireNameFree(form);
        forms.put(footers.forms[i], form);
      }
      files.add(new Known(form, partitions.values(i), rows));
      rows += footers.rows[i];
    }
    rowCount = rows;
    FileForm first = files.get(0).form();
    if (forms.size() == 1 && !first.isPartitioned()) {
      fields = List.of();
      schema = first.stored();
    } else {
      fields = UnitedField.of(List.copyOf(forms.values()));
      String name = first.stored().messageType().getName();
      schema = Schema.of(new MessageType(name, fields.stream().map(UnitedField::type).toList()));
    }
  }

  @Override
  public List<Location> locations() {
    return footers.locations;
  }

  /** Fails unless every file, or its path, has each top-level field that the first file stores. */
  public void requireColumnsOfFirst() throws InlayException {
    FileForm first = files.get(0).form();
    for (UnitedField field : fields) {
      Shape shape = field.shapes().get(first);
      if (shape == null || first.isOnlyInPath(shape)) {
        continue;
      }
      for (int file = 0; file < files.size(); file++) {
        if (!field.shapes().containsKey(files.get(file).form())) {
          throw new InlayException(
              new Place(locations().get(file).toString()),
              "it lacks the column %s, which %s has".formatted(shape.name(), first.example()));
        }
      }
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long firstRow(int index) {
    return index == files.size() ? rowCount : files.get(index).firstRow();
  }

  @Override
  public long storedRows(int index) {
    return footers.rows[index];
  }

  @Override
  public long rowGroupCount() {
    return footers.rowGroups;
  }

  @Override
  public Map<String, @Nullable String> metadata() {
    return Collections.unmodifiableMap(Objects.requireNonNull(footers.metadata));
  }

  @Override
  boolean isUniform() {
    return fields.isEmpty();
  }

  /** Opens a file again. It may have been replaced, so long as its schema is the same. */
  @Override
  public InlayFile open(int index) throws IOException {
    InlayFile file = opener.open(locations().get(index));
    if (!files.get(index).form().describes(file.schema())) {
      file.close();
      throw changed(locations().get(index), "schema");
    }
    return file;
  }

  @Override
  public @Nullable Column storedAs(int index, Column leaf) {
    return describe(index).storedAs(leaf);
  }

  /** A table that is just one file counts its skipped rows as that file's own scan does. */
  @Override
  Plan plan(FileFilters filters) {
    return index ->
        (files.size() == 1 && isUniform())
            || !FileFilters.keepsNothing(filters.of(describe(index)));
  }

  @Override
  TableFile describe(int index, InlayFile file) {
    return describe(index);
  }

  private TableFile describe(int index) {
    Known known = files.get(index);
    int stored = known.form().stored().columns().size();
    return new TableFile(
        index, locations().get(index), sources(known.form()), stored, known.keys());
  }

  @Override
  boolean hasDeletes(int index) {
    return false;
  }

  @Override
  BitSet deletedRows(int index) {
    return new BitSet(0);
  }

  /** Where a form gets each of the table's leaves from. */
  private synchronized List<LeafSource> sources(FileForm form) {
    List<LeafSource> found = sources.get(form);
    if (found == null) {
      found = isUniform() ? unchanged() : FormMapping.of(form, schema, fields);
      sources.put(form, found);
    }
    return found;
  }

  private List<LeafSource> unchanged() {
    List<LeafSource> all = new ArrayList<>();
    for (Column column : schema.columns()) {
      all.add(new LeafSource.Present(column, column, new int[0], null));
    }
    return all;
  }

  /** Reads footers on several threads. Files of one form share one copy of their schema. */
  private final class Footers implements Workers.Task {
    final FileForm[] forms;
    final long[] rows;
    long rowGroups;
    @Nullable Map<String, @Nullable String> metadata;
    private final List<Location> locations;
    private final Partitions partitions;
    private final Map<FileForm, FileForm> distinct = new HashMap<>();

    Footers(List<Location> locations, Partitions partitions) {
      this.locations = locations;
      this.partitions = partitions;
      this.forms = new FileForm[locations.size()];
      this.rows = new long[locations.size()];
    }

    @Override
    public void run(int index) throws IOException {
      try (InlayFile file = opener.open(locations.get(index))) {
        add(
            index,
            new FileForm(file.schema(), partitions.fields(index), locations.get(index)),
            file);
      }
    }

    private synchronized void add(int index, FileForm form, InlayFile file) {
      forms[index] = Objects.requireNonNullElse(distinct.putIfAbsent(form, form), form);
      rows[index] = file.rowCount();
      rowGroups += file.rowGroupCount();
      if (metadata == null) {
        metadata = new LinkedHashMap<>(file.metadata());
      } else {
        metadata.entrySet().retainAll(file.metadata().entrySet());
      }
    }
  }
}
