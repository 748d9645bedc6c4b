package dev.inlay.tables.internal.rewrite;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.DeclaredDictionaries;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.tables.Table;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.parquet.io.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * What a file that joins a table's files must say in their place: the footer keys that still hold,
 * and the entries of categorical columns. Some keys change what values mean, and must agree.
 */
public final class JoinedFooters {
  private static final String GEO = "geo";
  private static final String SPARK_VERSION = "org.apache.spark.version";

  /** These repeat the schema, and would hide or misread columns of another. */
  private static final Pattern OF_SCHEMA =
      Pattern.compile(
          "ARROW:schema|pandas|org\\.apache\\.spark\\.sql\\.parquet\\.row\\.metadata"
              + "|(parquet\\.)?(avro|proto|thrift)\\..*|thrift\\..*|iceberg\\.schema|writer\\.model\\.name");

  /** These differ by a row count or a version. Readers of a folder take the first file's too. */
  private static final Set<String> FROM_FIRST = Set.of("ARROW:schema", "pandas", SPARK_VERSION);

  private final Set<String> kept = new LinkedHashSet<>();
  private final Set<String> dropped = new TreeSet<>();
  private final Map<String, String> changed = new HashMap<>();
  private final Map<Column, Set<ByteBuffer>> entries = new LinkedHashMap<>();
  private boolean wrapped;

  /** Reads every footer. */
  public JoinedFooters(Table table) throws IOException {
    Map<String, @Nullable String> first = Map.of();
    String meaning = "";
    boolean sameSchema = true;
    for (int index = 0; index < table.files().size(); index++) {
      try (InlayFile file = table.openFile(index)) {
        Map<String, @Nullable String> keys = file.metadata();
        String means = meaning(table.schema(), file);
        if (index == 0) {
          first = keys;
          meaning = means;
        } else if (!means.equals(meaning)) {
          throw new IOException(
              "%s and %s cannot share a file, since readers would take their values differently: %s against %s"
                  .formatted(table.files().get(0), file, meaning, means));
        }
        dropped.addAll(keys.keySet());
        wrapped |= file.original().isPresent();
        sameSchema &=
            file.schema()
                .messageType()
                .getFields()
                .equals(table.schema().messageType().getFields());
        if (sameSchema) {
          addEntries(file, table.schema());
        }
      }
    }
    for (String key : first.keySet()) {
      boolean agreed = table.metadata().containsKey(key);
      if ((agreed || FROM_FIRST.contains(key))
          && (sameSchema || !OF_SCHEMA.matcher(key).matches())) {
        kept.add(key);
      } else if (key.equals(GEO)) {
        changed.put(GEO, withoutExtents(String.valueOf(first.get(GEO))));
      }
    }
    dropped.removeAll(kept);
    dropped.removeAll(changed.keySet());
    if (!sameSchema) {
      entries.clear();
    }
  }

  /** Whether any of the files wraps a foreign one. */
  public boolean anyWrapped() {
    return wrapped;
  }

  /** What the file says of its calendar, its time zone and its coordinates, where that matters. */
  private static String meaning(Schema schema, InlayFile file) throws IOException {
    Set<LeafKind> kinds = EnumSet.noneOf(LeafKind.class);
    schema.columns().forEach(leaf -> kinds.add(leaf.leafType().kind()));
    Map<String, @Nullable String> keys = file.metadata();
    String spark = Objects.requireNonNullElse(keys.get(SPARK_VERSION), "");
    boolean int96 = kinds.contains(LeafKind.INT96);
    List<String> facts = new ArrayList<>();
    if ((kinds.contains(LeafKind.DATE) || kinds.contains(LeafKind.TIMESTAMP))
        && (spark.startsWith("2.") || keys.containsKey("org.apache.spark.legacyDateTime"))) {
      facts.add("Spark's legacy calendar for dates and timestamps");
    }
    if (int96
        && (spark.matches("(2|3\\.0)\\..*") || keys.containsKey("org.apache.spark.legacyINT96"))) {
      facts.add("Spark's legacy calendar for INT96");
    }
    if (!facts.isEmpty()) {
      facts.add("the time zone " + keys.getOrDefault("org.apache.spark.timeZone", "of the reader"));
    }
    if (int96 && !String.valueOf(file.createdBy()).startsWith("parquet-mr")) {
      facts.add("INT96 from a writer other than parquet-mr");
    }
    if (keys.get(GEO) != null) {
      facts.add("GeoParquet metadata " + withoutExtents(keys.get(GEO)));
    }
    return facts.isEmpty() ? "the usual meaning" : String.join(", ", facts);
  }

  /** GeoParquet's metadata without each column's bounding box and kinds, which are optional. */
  private static String withoutExtents(String json) throws IOException {
    var factory = new JsonFactory();
    var text = new StringWriter();
    try (JsonParser in = factory.createParser(json);
        JsonGenerator out = factory.createGenerator(text)) {
      for (JsonToken token; (token = in.nextToken()) != null; ) {
        boolean ofColumn =
            token == JsonToken.FIELD_NAME && in.getParsingContext().getNestingDepth() == 3;
        String name = ofColumn ? in.currentName() : "";
        if (name.equals("geometry_types")) {
          out.writeArrayFieldStart(name);
          out.writeEndArray();
        } else if (!name.equals("bbox")) {
          out.copyCurrentEventExact(in);
          continue;
        }
        in.nextToken();
        in.skipChildren();
      }
    }
    return text.toString();
  }

  private void addEntries(InlayFile file, Schema schema) throws IOException {
    DeclaredDictionaries declared = DeclaredDictionaries.of(file);
    for (Column leaf : declared.columns()) {
      Set<ByteBuffer> known =
          entries.computeIfAbsent(
              schema.columns().get(leaf.index()), unused -> new LinkedHashSet<>());
      for (int group = 0; group < file.rowGroupCount(); group++) {
        ColumnVector found = declared.read(group, leaf);
        for (int entry = 0; found != null && entry < found.size(); entry++) {
          known.add(ByteBuffer.wrap(found.getBytes(entry)));
        }
      }
    }
  }

  /** Starts a file for the table's rows. {@code first} is the table's first file. */
  public BatchWriter newWriter(
      OutputFile output, Schema schema, InlayFile first, WriteOptions options) throws IOException {
    BatchWriter writer =
        BatchWriter.createLike(output, schema, first, kept, options.withMetadata(changed));
    for (Map.Entry<Column, Set<ByteBuffer>> leaf : entries.entrySet()) {
      var values = new VectorBuilder(leaf.getKey().type().required());
      leaf.getValue().forEach(entry -> values.addBytes(0, entry.duplicate()));
      writer.declareDictionary(writer.schema().columns().get(leaf.getKey().index()), values.view());
    }
    return writer;
  }

  /** The keys of some file that the joined one lacks. */
  public Set<String> dropped() {
    return dropped;
  }
}
