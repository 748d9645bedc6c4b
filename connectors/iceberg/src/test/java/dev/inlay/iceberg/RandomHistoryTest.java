package dev.inlay.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import dev.inlay.tables.Table;
import dev.inlay.tables.managed.TableConversion;
import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Changes and converts tables at random, and after each step compares our rows with stock
 * Iceberg's. {@code -Dinlay.iceberg.seeds=N} tries more histories.
 */
class RandomHistoryTest {
  private static final int STEPS = 16;

  @TempDir Path folder;
  private Random random;
  private Stock stock;
  private Ours ours;
  private RandomHistory history;
  private final Map<Long, List<String>> past = new HashMap<>();

  private record Condition(String sql, Predicate<Record> test) {}

  @ParameterizedTest
  @CsvSource({"HADOOP, 2, 1", "JDBC, 3, 2"})
  void ourRowsAreIcebergs(Warehouse.Kind kind, int version, int seed) throws Exception {
    try (var warehouse = new Warehouse(kind, folder)) {
      for (int more = 0; more < Integer.getInteger("inlay.iceberg.seeds", 1); more++) {
        run(warehouse, kind, version, seed + 100 * more);
      }
    }
  }

  @Tag("heavy")
  @ParameterizedTest
  @CsvSource({"REST, 2, 5", "HADOOP, 3, 3"})
  void soAreTheyWithOtherCatalogs(Warehouse.Kind kind, int version, int seed) throws Exception {
    ourRowsAreIcebergs(kind, version, seed);
  }

  /** Leaves a table that is converted whole. */
  Stock run(Warehouse warehouse, Warehouse.Kind kind, int version, int seed) throws IOException {
    String name = "db.t" + seed;
    random = new Random(seed);
    stock = warehouse.create(name, RandomHistory.SCHEMA, PartitionSpec.unpartitioned(), version);
    history = new RandomHistory(stock, random);
    past.clear();
    history.changePartitions();
    List<String> steps = new ArrayList<>();
    for (int step = 0; step <= STEPS; step++) {
      ours =
          kind == Warehouse.Kind.HADOOP && random.nextBoolean()
              ? new Ours(stock)
              : warehouse.ours(name);
      try {
        steps.add(step == STEPS ? convert(Ours.request(Ours.DUAL).withForce(true)) : step(step));
        compare();
      } catch (AssertionError | RuntimeException | IOException failure) {
        throw new AssertionError("seed " + seed + " after " + steps, failure);
      }
    }
    assertThat(stock.deletes()).isEmpty();
    assertThat(ours.scanned(null).stats().sandboxPages()).isPositive();
    for (Map.Entry<Long, List<String>> then : past.entrySet()) {
      assertThat(Rows.of(ours.open(then.getKey().toString())).stream().sorted().toList())
          .as("snapshot %d of seed %d", then.getKey(), seed)
          .isEqualTo(then.getValue());
    }
    return stock;
  }

  private String step(int number) throws IOException {
    switch (number == 0 || number == STEPS - 1 ? 0 : random.nextInt(13)) {
      case 0, 1, 2 -> history.append();
      case 3, 4 -> history.deleteByPosition();
      case 5, 6 -> history.deleteByEquality();
      case 7, 8 -> IntStream.range(0, 3).forEach(change -> history.changeSchema());
      case 9 -> history.changePartitions();
      case 10 -> {
        return convert(Ours.request(Ours.DUAL.withLayout(Layout.STANDARD)));
      }
      default -> {
        String where = random.nextBoolean() ? condition().sql() : null;
        return convert(Ours.request(Ours.DUAL).withWhere(where).withForce(random.nextBoolean()));
      }
    }
    return stock.table().currentSnapshot().operation();
  }

  private String convert(TableConversion request) throws IOException {
    List<String> before = stock.rowsWithLineage();
    ours.convert(request);
    assertThat(stock.rowsWithLineage()).isEqualTo(before);
    ManifestCheck.run(stock);
    return "convert " + request.settings() + " where " + request.where();
  }

  private void compare() throws IOException {
    stock.table().refresh();
    List<Record> expected = stock.read(stock.table().schema());
    Table table = ours.open();
    List<String> rows = Rows.of(table);
    assertThat(rows.stream().sorted().toList()).isEqualTo(Stock.text(expected));
    past.putIfAbsent(stock.table().currentSnapshot().snapshotId(), Stock.text(expected));
    assertThat(table.rowCount()).isEqualTo(expected.size());
    Condition condition = condition();
    assertThat(Rows.of(table, table.scan().where(condition.sql())).stream().sorted().toList())
        .as(condition.sql())
        .isEqualTo(Stock.text(expected.stream().filter(condition.test()).toList()));
    if (!rows.isEmpty()) {
      long[] numbers = random.longs(3, 0, rows.size()).sorted().distinct().toArray();
      assertThat(Rows.of(table, table.scan().rows(numbers)))
          .isEqualTo(
              IntStream.range(0, numbers.length)
                  .mapToObj(i -> rows.get((int) numbers[i]))
                  .toList());
    }
  }

  private Condition condition() {
    int id = random.nextInt(history.ids() + 1);
    String kind = history.pick(RandomHistory.KINDS);
    OffsetDateTime time =
        RandomHistory.START.plusHours(12L * random.nextInt(8)).atOffset(ZoneOffset.UTC);
    String ids = history.name(1);
    String kinds = history.name(2);
    String times = history.name(3);
    return history.pick(
        List.of(
            new Condition(
                "%s IN (%d, 3)".formatted(ids, id),
                row -> history.id(row) == id || history.id(row) == 3),
            new Condition(ids + " > " + id, row -> history.id(row) > id),
            new Condition(
                "%s = '%s'".formatted(kinds, kind), row -> kind.equals(row.getField(kinds))),
            new Condition(
                "%s <> '%s'".formatted(kinds, kind),
                row -> row.getField(kinds) != null && !kind.equals(row.getField(kinds))),
            new Condition(
                "%s LIKE 'a%%' OR %s IS NULL".formatted(kinds, kinds),
                row ->
                    row.getField(kinds) == null || row.getField(kinds).toString().startsWith("a")),
            new Condition(
                "%s < '%s'".formatted(times, time.toInstant()),
                row -> row.getField(times) instanceof OffsetDateTime at && at.isBefore(time))));
  }
}
