import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Has Spark read files through the connector and write them plainly. Arguments: FOLDER FILE... */
public final class SparkCopies {
  public static void main(String[] arguments) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "ERROR")
            // ROOT's branches may differ by case alone.
            .config("spark.sql.caseSensitive", true)
            // The largest file then has a split for each of its row groups.
            .config("spark.sql.files.maxPartitionBytes", "16m")
            .getOrCreate();
    for (int i = 1; i < arguments.length; i++) {
      Path target = Path.of(arguments[0]).resolve(Path.of(arguments[i]).getFileName());
      spark.read().format("inlay").load(arguments[i]).write().parquet(target.toString());
    }
    spark.stop();
  }
}
