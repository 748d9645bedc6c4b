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
public final class Inventory {
  /** Opens a table's files. */
  public interface Opener {
    InlayFile open(Location location) throws IOException;
  }

  private static final int MOST_THREADS = 8;
  private static final int FILES_PER_THREAD = 16;

  private final Opener opener;
  private final List<TableFile> files = new ArrayList<>();
  private final List<UnitedField> fields;
  private final Schema schema;
  private final Footers footers;
  private final long rowCount;
  private final IdentityHashMap<FileForm, List<LeafSource>> sources = new IdentityHashMap<>();

  /** Takes the files in order, and what their paths say. */
  public Inventory(List<Location> locations, Partitions partitions, Opener opener)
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
      files.add(new TableFile(location, form, partitions.values(i), rows, footers.rows[i]));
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
      for (TableFile file : files) {
        if (!field.shapes().containsKey(file.form())) {
          throw new InlayException(
              new Place(file.location().toString()),
              "it lacks the column %s, which %s has".formatted(shape.name(), first.example()));
        }
      }
    }
  }

  public Schema schema() {
    return schema;
  }

  public long rowCount() {
    return rowCount;
  }

  public long rowGroupCount() {
    return footers.rowGroups;
  }

  public Map<String, @Nullable String> metadata() {
    return Collections.unmodifiableMap(Objects.requireNonNull(footers.metadata));
  }

  /** Whether the table's schema is that of every file. */
  boolean isUniform() {
    return fields.isEmpty();
  }

  List<TableFile> files() {
    return files;
  }

  /** Opens a file again. It may have been replaced, so long as its schema is the same. */
  public InlayFile open(int index) throws IOException {
    TableFile known = files.get(index);
    InlayFile file = opener.open(known.location());
    if (!known.form().describes(file.schema())) {
      file.close();
      throw changed(known.location(), "schema");
    }
    return file;
  }

  static InlayException changed(Location file, String what) {
    return new InlayException(
        new Place(file.toString()), "its " + what + " has changed since the table was opened");
  }

  /** The leaf of a file that holds a table's leaf in any type, if it has one. */
  public @Nullable Column storedAs(int index, Column leaf) {
    FileForm form = files.get(index).form();
    return sources(form).get(leaf.index()) instanceof LeafSource.Present present
            && present.from().index() < form.stored().columns().size()
        ? present.from()
        : null;
  }

  /** Where a form gets each of the table's leaves from. */
  synchronized List<LeafSource> sources(FileForm form) {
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
