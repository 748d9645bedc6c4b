package dev.inlay.spark.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For Spark 4 alone. */
@Tag("heavy")
class VariantsIT {
  @Test
  void wholeVariantsAreOursAndShreddedOnesIcebergs(@TempDir Path folder) throws Exception {
    var twins = new Twins(folder);
    twins.sql(
        """
        CREATE TABLE t TBLPROPERTIES ('format-version' = 3, 'write.delete.mode' = 'merge-on-read')
        AS SELECT id, if(id % 7 = 0, null, parse_json(concat('{"n": ', id, '}'))) AS v
        FROM range(0, 200, 1, 1)
        """,
        "DELETE FROM t WHERE id % 5 = 0");
    twins.agreeFromSandbox("SELECT * FROM t");

    twins.sql(
        "ALTER TABLE t SET TBLPROPERTIES ('write.parquet.shred-variants' = true)",
        "INSERT INTO t SELECT -id, v FROM t");
    assertThat(twins.agree("SELECT * FROM t").leftToIceberg()).isOne();
  }
}
