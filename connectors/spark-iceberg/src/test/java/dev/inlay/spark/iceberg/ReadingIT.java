package dev.inlay.spark.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types, filters and schemas, beside Iceberg's own reader. */
@Tag("heavy")
class ReadingIT {
  private static final String FLAT =
      """
      id, id % 3 = 0 AS flag, nullif(int(id % 50), 7) AS small, float(id / 7) AS single,
      element_at(array(double('NaN'), -0.0d, 0.0d, 1.5d, null, double('inf')), int(id % 6) + 1) AS wide,
      CAST(id / 8 - 50 AS decimal(7, 2)) AS price, CAST(id * -1234.5 AS decimal(18, 3)) AS total,
      CAST(id - 300 AS decimal(38, 10)) * 1 AS huge, date_add(DATE '1500-01-01', int(id * 100)) AS day,
      timestamp_micros(id * 9999999999999 - 20000000000000000) AS moment,
      TIMESTAMP_NTZ '2020-03-08 02:30:00.123456' + make_dt_interval(0, int(id)) AS wall,
      if(id % 11 = 0, null, concat(element_at(array('é', 'z', ''), int(id % 3) + 1), id % 40)) AS text,
      unhex(hex(id * 251)) AS bytes
      """;
  private static final String NESTED =
      """
      if(id % 5 = 0, null, named_struct('a', nullif(id, 6), 'b', named_struct('c', string(id)))) AS part,
      if(id % 7 = 0, null, array_repeat(if(id % 2 = 0, null, named_struct('x', id)), int(id % 3))) AS items,
      if(id % 4 = 0, map(), map(string(id), array(id, null), 'none', null)) AS labels
      """;

  @TempDir Path folder;
  private Twins twins;

  @BeforeEach
  void start() {
    twins = new Twins(folder);
  }

  @Test
  void everyTypeAndFilterGivesIcebergsRows() throws Exception {
    twins.sql(
        """
        CREATE TABLE t TBLPROPERTIES (
          'write.parquet.row-group-size-bytes' = 60000, 'write.parquet.page-row-limit' = 100,
          'read.split.target-size' = 150000, 'read.split.open-file-cost' = 0,
          'read.parquet.vectorization.batch-size' = 333)
        AS SELECT %s, %s FROM range(0, 3000, 1, 1)
        """
            .formatted(FLAT, NESTED));
    String flat =
        "id, flag, small, single, wide, price, total, huge, day, moment, wall, text, bytes";

    twins.agreeFromSandbox("SELECT *, _pos FROM t");
    twins.icebergReadsOurFiles("SELECT *, _pos FROM t");
    long whole = twins.agreeFromSandbox("SELECT %s, _pos FROM t".formatted(flat)).sandboxPages();
    twins.agreeFromSandbox("SELECT part.b.c, items.x, map_keys(labels) FROM t WHERE part.a > 2900");
    twins.agree("SELECT count(*) FROM t");
    for (String position : List.of("", ", _pos")) {
      String few = "SELECT %s%s FROM t WHERE id BETWEEN 1500 AND 1510".formatted(flat, position);
      assertThat(twins.agreeFromSandbox(few).sandboxPages()).as(few).isLessThan(whole / 2);
    }
    twins.agreeFromSandbox(
        List.of(
                "small != 3",
                "NOT small <=> 3",
                "small NOT IN (1, 2) OR flag",
                "small IS NULL OR NOT (small < 40 AND text >= 'z')",
                "wide = 0 AND id < 99",
                "wide > 1 AND single <= 100.25",
                "isnan(wide) OR wide = double('NaN')",
                "wide NOT IN (0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)",
                "price IN (-49.88, 3) OR total < -3700000 OR huge = -1",
                "day < DATE '1582-10-10' OR day = DATE '2047-08-01'",
                "moment > TIMESTAMP '2200-01-01' OR wall = TIMESTAMP_NTZ '2020-03-08 03:30:00.123456'",
                "text LIKE 'é1%' OR text NOT LIKE 'z%' AND id < 50",
                "bytes = X'01F6'",
                "part.a IS NULL")
            .stream()
            .map(test -> "SELECT \"%s\", count(*), sum(id) FROM t WHERE %s".formatted(test, test))
            .collect(Collectors.joining(" UNION ALL ")));
  }

  @Test
  void columnsAreFoundByIdAfterTheSchemaChanges() throws Exception {
    twins.sql(
        """
        CREATE TABLE t PARTITIONED BY (region, days(moment)) TBLPROPERTIES ('format-version' = 3)
        AS SELECT int(id) AS id, string(id % 2) AS region, timestamp_seconds(id * 400) AS moment,
          float(id / 3) AS share, CAST(id AS decimal(8, 2)) AS price, string(id) AS gone, id AS first,
          -id AS second, if(id % 4 = 0, null, named_struct('a', int(id), 'b', 'x')) AS part,
          array(named_struct('x', int(id))) AS items FROM range(0, 300, 1, 1)
        """);
    twins.both(
        spark -> {
          var table = Twins.table(spark, "t");
          table
              .updateSchema()
              .updateColumn("id", Types.LongType.get())
              .updateColumn("share", Types.DoubleType.get())
              .updateColumn("price", Types.DecimalType.of(25, 2))
              .updateColumn("items.element.x", Types.LongType.get())
              .deleteColumn("gone")
              .deleteColumn("part.b")
              .renameColumn("first", "spare")
              .addColumn("part", "added", Types.StringType.get(), Literal.of("inner"))
              .addColumn("items", "y", Types.IntegerType.get(), Literal.of(5))
              .addRequiredColumn("rank", Types.IntegerType.get(), Literal.of(7))
              .addColumn("cost", Types.DecimalType.of(9, 2), Literal.of(new BigDecimal("1.50")))
              .addColumn("key", Types.UUIDType.get(), Literal.of(new UUID(-1, 2)))
              .addColumn(
                  "code",
                  Types.FixedType.ofLength(2),
                  Literal.of(ByteBuffer.wrap(new byte[] {1, -2})))
              .commit();
          table
              .updateSchema()
              .renameColumn("second", "first")
              .addColumn("gone", Types.StringType.get())
              .commit();
          table.updateSpec().removeField("region").addField("rank").commit();
        });
    twins.sql("INSERT INTO t SELECT * FROM t WHERE id < 20");

    twins.agreeFromSandbox("SELECT *, _spec_id, _partition FROM t");
    twins.agreeFromSandbox(
        "SELECT id, region, share, price, gone, spare, first, rank, cost, key, code, _spec_id,"
            + " _partition, _file LIKE '%.parquet' FROM t"
            + " WHERE gone IS NULL AND rank = 7 AND first < -3 AND share > 1.9999999 AND price < 200"
            + " AND id < 5000000000 AND key = 'ffffffff-ffff-ffff-0000-000000000002'");
    twins.agreeFromSandbox("SELECT part.added FROM t");
    twins.icebergReadsOurFiles("SELECT * FROM t");
  }

  @Test
  void importedFilesAreReadThroughTheNameMapping() throws Exception {
    String files = folder.resolve("files").toString();
    var data =
        twins.stock.sql(
            "SELECT id, timestamp_seconds(id) AS moment, %s FROM range(0, 200, 1, 1)"
                .formatted(NESTED));
    data.write().format("inlay").option("overhead", "all").save(files);
    twins.sql(
        "CREATE TABLE t (%s)".formatted(data.schema().asNullable().toDDL()),
        "CALL system.add_files(table => 't', source_table => '`parquet`.`%s`')".formatted(files),
        "ALTER TABLE t RENAME COLUMN id TO number",
        "ALTER TABLE t RENAME COLUMN part.a TO z");

    twins.agreeFromSandbox("SELECT * FROM t");
    twins.agreeFromSandbox("SELECT number, moment FROM t WHERE number > 150");

    twins.sql("ALTER TABLE t UNSET TBLPROPERTIES ('schema.name-mapping.default')");
    assertThat(twins.agree("SELECT number FROM t").leftToIceberg()).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"inlay.", "spark.hadoop.inlay."})
  void aSessionsDecoderPolicyHolds(String prefix) throws Exception {
    twins.sql("CREATE TABLE t AS SELECT id, array(id) AS items FROM range(0, 100, 1, 1)");
    twins.inlay.sql("SET %sdecoders = none".formatted(prefix));
    twins.inlay.conf().set("spark.sql.adaptive.enabled", true);
    Lake.Counts start = Lake.counts();

    twins.agree("SELECT * FROM t WHERE id = (SELECT max(id) FROM t)");
    // These run outside a query, where Spark gives tasks none of the session's settings.
    assertThat(twins.stock.table("t").rdd().count()).isEqualTo(100);
    assertThat(twins.inlay.table("t").rdd().count()).isEqualTo(100);
    assertThat(twins.inlay.table("t").toLocalIterator()).toIterable().hasSize(100);
    assertThat(Lake.counts().minus(start).sandboxPages()).isZero();
    assertThat(Lake.counts().minus(start).standardPages()).isPositive();

    twins.inlay.conf().set(prefix + "strict", "true");
    assertThatThrownBy(() -> Twins.rows(twins.inlay, "SELECT * FROM t"))
        .hasMessageContaining(folder.toString())
        .hasMessageContaining("decoder");
  }

  @Test
  void aReadsDecoderPolicyHoldsForThatReadAlone() throws Exception {
    twins.sql("CREATE TABLE t PARTITIONED BY (p) AS SELECT id, id % 2 AS p FROM range(0, 6, 1, 1)");
    // Joined by their partitions, both scans run in each task.
    twins.inlay.conf().set("spark.sql.sources.v2.bucketing.enabled", true);
    twins.inlay.conf().set("spark.sql.sources.v2.bucketing.pushPartValues.enabled", true);
    twins.inlay.conf().set("spark.sql.iceberg.planning.preserve-data-grouping", true);
    twins.inlay.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    var guarded = twins.inlay.read().option("Decoders", "none").table("t").where("p = 1");
    Lake.Counts start = Lake.counts();

    assertThat(guarded.join(twins.inlay.table("t"), "p", "full").collectAsList()).hasSize(12);
    assertThat(Lake.counts().minus(start).standardPages()).isOne();
    assertThat(Lake.counts().minus(start).sandboxPages()).isEqualTo(2);
    assertThatThrownBy(() -> twins.inlay.readStream().option("decoders", "none").table("t"))
        .hasMessageContaining("set inlay.decoders for the session");
  }
}
