package dev.inlay.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables whose files have different Arrow schemas. */
class TableTypesTest {
  private static final Field SECONDS = Field.nullable("d", new ArrowType.Duration(TimeUnit.SECOND));

  @TempDir Path folder;

  private void write(String name, Field... fields) throws IOException {
    var file = new LocalOutputFile(folder.resolve(name + ".parquet"));
    var schema = new Schema(List.of(fields));
    var dictionaries = new MapDictionaryProvider();
    try (var allocator = new RootAllocator();
        var entries = new VarCharVector("entries", allocator)) {
      for (Field field : fields) {
        if (field.getDictionary() != null) {
          dictionaries.put(new Dictionary(entries, field.getDictionary()));
        }
      }
      try (var writer =
          InlayArrowWriter.create(
              file, schema, dictionaries, WriteOptions.DEFAULT.withEmbedAll())) {
        writer.finish();
      }
    }
  }

  private List<Field> read(String... columns) throws IOException {
    Table table = Table.open(folder.toString());
    try (var allocator = new RootAllocator();
        var reader =
            InlayArrowReader.of(
                table, table.scan().columns(columns), TimeUnit.MICROSECOND, allocator)) {
      return reader.getVectorSchemaRoot().getSchema().getFields();
    }
  }

  private static Field instant(String name, TimeUnit unit, String zone) {
    return Field.nullable(name, new ArrowType.Timestamp(unit, zone));
  }

  private static Field struct(Field... children) {
    return new Field("s", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(children));
  }

  @Test
  void zonesAndDurationsStayWhereAllFilesAgree() throws IOException {
    Field berlin = instant("t", TimeUnit.MICROSECOND, "Europe/Berlin");
    Field later = Field.nullable("later", new ArrowType.Duration(TimeUnit.NANOSECOND));
    write(
        "a",
        struct(SECONDS),
        instant("t", TimeUnit.MILLISECOND, "Europe/Berlin"),
        instant("mixed", TimeUnit.MICROSECOND, "Asia/Tokyo"));
    write(
        "b", instant("mixed", TimeUnit.MICROSECOND, "Asia/Seoul"), berlin, struct(later, SECONDS));

    assertThat(read("s", "t", "mixed"))
        .containsExactly(
            struct(SECONDS, later), berlin, instant("mixed", TimeUnit.MICROSECOND, "UTC"));
  }

  @Test
  void durationsInTwoUnitsAreRefusedOnlyIfRead() throws IOException {
    Field flag = Field.nullable("flag", ArrowType.Bool.INSTANCE);
    write("a", SECONDS, flag);
    write("b", Field.nullable("d", new ArrowType.Duration(TimeUnit.MILLISECOND)), flag);

    assertThatThrownBy(() -> read("d"))
        .isInstanceOf(UnsupportedTypeException.class)
        .hasMessageContainingAll("column d", "a.parquet", "b.parquet");
    assertThat(read("flag")).containsExactly(flag);
  }

  @Test
  void aCategoricalGetsCodesThatFitEveryFile() throws IOException {
    write("a", categorical("same", 8), categorical("grown", 8));
    write("b", categorical("grown", 16), categorical("same", 8));

    assertThat(read("same", "grown"))
        .map(Field::getDictionary)
        .allMatch(DictionaryEncoding::isOrdered)
        .map(dictionary -> dictionary.getIndexType().getBitWidth())
        .containsExactly(8, 32);
  }

  private static Field categorical(String name, int bits) {
    var codes = new DictionaryEncoding(name.length(), true, new ArrowType.Int(bits, true));
    return new Field(name, new FieldType(true, ArrowType.Utf8.INSTANCE, codes), null);
  }
}
