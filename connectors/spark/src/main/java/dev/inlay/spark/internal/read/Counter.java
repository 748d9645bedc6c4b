package dev.inlay.spark.internal.read;

import dev.inlay.parquet.ScanStats;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** One of a scan's counters. Spark creates a metric by its class's name, so each has a class. */
public abstract class Counter extends CustomSumMetric {
  private record Value(String name, long value) implements CustomTaskMetric {}

  private final String name;
  private final String description;

  private Counter(String name, String description) {
    this.name = name;
    this.description = description;
  }

  public static CustomMetric[] metrics() {
    return all();
  }

  static Counter[] all() {
    return new Counter[] {
      new BytesRead(), new SandboxPages(), new StandardPages(), new Fallbacks()
    };
  }

  abstract long of(ScanStats stats);

  CustomTaskMetric report(long value) {
    return new Value(name, value);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return description;
  }

  /** Bytes fetched from storage. */
  public static final class BytesRead extends Counter {
    public BytesRead() {
      super("inlayBytesRead", "bytes read");
    }

    @Override
    long of(ScanStats stats) {
      return stats.bytesRead();
    }
  }

  /** Embedded pages decoded. */
  public static final class SandboxPages extends Counter {
    public SandboxPages() {
      super("inlaySandboxPages", "pages decoded in the sandbox");
    }

    @Override
    long of(ScanStats stats) {
      return stats.sandboxPages();
    }
  }

  /** Standard pages decoded. */
  public static final class StandardPages extends Counter {
    public StandardPages() {
      super("inlayStandardPages", "standard pages decoded");
    }

    @Override
    long of(ScanStats stats) {
      return stats.standardPages();
    }
  }

  /** Times that a dual file's standard pages stood in for a failed or refused decoder. */
  public static final class Fallbacks extends Counter {
    public Fallbacks() {
      super("inlayFallbacks", "fallbacks to standard pages");
    }

    @Override
    long of(ScanStats stats) {
      return stats.fallbacks();
    }
  }
}
