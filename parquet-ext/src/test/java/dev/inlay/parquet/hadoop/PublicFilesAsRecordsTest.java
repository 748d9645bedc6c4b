package dev.inlay.parquet.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.testing.SharedData;
import dev.inlay.parquet.testing.Stock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericData;
import org.apache.parquet.avro.AvroReadSupport;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.Operators;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Other people's standard files give the stock reader's records, and come through the scan. */
class PublicFilesAsRecordsTest {
  /** {@link OtherWritersFilesTest} has those that parquet-java cannot read, or that are damaged. */
  private static final String ELSEWHERE = ".*(corrupt|large_string|hadoop_lz4|dict-malformed).*";

  private interface Check {
    void run(Path file) throws IOException;
  }

  String folder() {
    return "parquet-testing";
  }

  private Stream<DynamicTest> eachFile(Check check) {
    return SharedData.parquetFiles(folder()).stream()
        .filter(file -> !file.getFileName().toString().matches(ELSEWHERE))
        .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check.run(file)));
  }

  private static SideBySide<String> traces(Path file, MessageType projection, boolean codes) {
    return new SideBySide<>(
        new LocalInputFile(file), () -> new TraceReadSupport(projection, codes));
  }

  private static MessageType schemaOf(Path file) throws IOException {
    return Stock.footer(new LocalInputFile(file)).getFileMetaData().getSchema();
  }

  @TestFactory
  Stream<DynamicTest> groupsAndTheirSchema() {
    return eachFile(
        file -> {
          var groups = new SideBySide<>(new LocalInputFile(file), GroupReadSupport::new);
          groups.compare(reader -> reader.usePageChecksumVerification()).byScan();
          try (ParquetReader<Group> reader = groups.ours().build()) {
            Group first = reader.read();
            if (first != null) {
              assertThat(first.getType()).isEqualTo(schemaOf(file));
            }
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> avroRecords() {
    Consumer<ParquetReader.Builder<?>> setting =
        reader -> reader.set(AvroReadSupport.READ_INT96_AS_FIXED, "true");
    return eachFile(
        file -> {
          var avro =
              new SideBySide<>(
                  new LocalInputFile(file), () -> new AvroReadSupport<>(GenericData.get()));
          try (ParquetReader<Object> stock =
              avro.stock().set(AvroReadSupport.READ_INT96_AS_FIXED, "true").build()) {
            stock.read();
          } catch (RuntimeException noAvroSchema) {
            assertThatThrownBy(
                    () ->
                        Records.read(avro.ours().set(AvroReadSupport.READ_INT96_AS_FIXED, "true")))
                .hasSameClassAs(noAvroSchema)
                .hasMessage(noAvroSchema.getMessage());
            return;
          }
          avro.compare(setting).byScan();
        });
  }

  @TestFactory
  Stream<DynamicTest> projectionsInRanges() {
    return eachFile(
        file -> {
          var random = new Random(file.getFileName().toString().hashCode());
          MessageType schema = schemaOf(file);
          List<Type> fields = new ArrayList<>(schema.getFields());
          Collections.shuffle(fields, random);
          var projection = new MessageType("m", fields.subList(0, 1 + fields.size() / 3));
          long step = Files.size(file) / 3 + 1;
          long records = 0;
          for (int part = 0; part < 3; part++) {
            long start = part * step;
            records +=
                traces(file, projection, true)
                    .compare(reader -> reader.withFileRange(start, start + step))
                    .byScan()
                    .records();
          }
          assertThat(records)
              .isEqualTo(
                  Stock.footer(new LocalInputFile(file)).getBlocks().stream()
                      .mapToLong(block -> block.getRowCount())
                      .sum());
        });
  }

  @TestFactory
  Stream<DynamicTest> predicatesOnTheFirstRowsValues() {
    return eachFile(
        file -> {
          Group first;
          try (ParquetReader<Group> reader = Records.stockReader(file).build()) {
            first = reader.read();
          }
          MessageType schema = schemaOf(file);
          var random = new Random(file.getFileName().toString().hashCode());
          for (int round = 0;
              first != null && round < Integer.getInteger("inlay.seeds", 3);
              round++) {
            Type field = schema.getType(random.nextInt(schema.getFieldCount()));
            if (field.isPrimitive()
                && !field.isRepetition(Type.Repetition.REPEATED)
                && !field.getName().contains(".")
                && first.getFieldRepetitionCount(field.getName()) > 0) {
              FilterPredicate predicate = predicate(first, field, random);
              FilterCompat.Filter filter = FilterCompat.get(predicate);
              int off = random.nextInt(8);
              // parquet-java's pruning believes statistics that are known to be wrong.
              traces(file, new MessageType("m", field), random.nextBoolean())
                  .compare(
                      stock -> Records.pruning(stock.withFilter(filter), 0),
                      ours -> Records.pruning(ours.withFilter(filter), ~(1 << off)))
                  .byScan();
            }
          }
        });
  }

  private static FilterPredicate predicate(Group row, Type field, Random random) {
    String name = field.getName();
    return switch (field.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> FilterApi.eq(FilterApi.booleanColumn(name), row.getBoolean(name, 0));
      case INT32 -> comparison(FilterApi.intColumn(name), row.getInteger(name, 0), random);
      case INT64 -> comparison(FilterApi.longColumn(name), row.getLong(name, 0), random);
      case FLOAT -> comparison(FilterApi.floatColumn(name), row.getFloat(name, 0), random);
      case DOUBLE -> comparison(FilterApi.doubleColumn(name), row.getDouble(name, 0), random);
      case INT96 -> comparison(FilterApi.binaryColumn(name), row.getInt96(name, 0), random);
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          comparison(FilterApi.binaryColumn(name), row.getBinary(name, 0), random);
    };
  }

  private static <V extends Comparable<V>, C extends Operators.Column<V> & Operators.SupportsLtGt>
      FilterPredicate comparison(C column, V value, Random random) {
    return switch (random.nextInt(6)) {
      case 0 -> FilterApi.eq(column, value);
      case 1 -> FilterApi.notEq(column, value);
      case 2 -> FilterApi.lt(column, value);
      case 3 -> FilterApi.gtEq(column, value);
      case 4 -> FilterApi.eq(column, null);
      default -> FilterApi.userDefined(column, new RandomPredicates.EvenHash<V>());
    };
  }
}
