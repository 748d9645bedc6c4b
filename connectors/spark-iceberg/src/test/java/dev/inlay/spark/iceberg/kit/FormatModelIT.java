package dev.inlay.spark.iceberg.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.inlay.spark.iceberg.Lake;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.formats.DualByDefault;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.TestAbortedException;

/**
 * Runs the kit by itself, so that its cases for Avro and ORC count as neither passed nor skipped.
 */
class FormatModelIT {
  @Test
  void everyParquetCaseOfIcebergsKitPasses() {
    Lake.Counts before = Lake.counts();
    List<String> passed = new ArrayList<>();
    List<String> others = new ArrayList<>();
    var listener =
        new TestExecutionListener() {
          @Override
          public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            Throwable failure = result.getThrowable().orElse(null);
            if (failure == null && test.isTest()) {
              passed.add(test.getUniqueId());
            } else if (failure != null && !isOutOfScope(failure)) {
              failure.printStackTrace();
              others.add(test.getUniqueId() + ": " + failure);
            }
          }
        };
    var kit = LauncherDiscoveryRequestBuilder.request().selectors(selectClass(SparkRowKit.class));

    DualByDefault.during(() -> LauncherFactory.create().execute(kit.build(), listener));

    Lake.Counts counts = Lake.counts().minus(before);
    assertThat(others).isEmpty();
    assertThat(passed).hasSizeGreaterThan(120);
    assertThat(counts.sandboxPages()).isPositive();
    assertThat(counts.fallbacks()).isZero();
    assertThat(counts.leftToIceberg()).as("the read that must fail for a missing column").isOne();
  }

  /**
   * Another format's case or way of encrypting, or one with only such types as Iceberg cannot show
   * to Spark.
   */
  private static boolean isOutOfScope(Throwable outcome) {
    return outcome instanceof TestAbortedException
        && (outcome.getMessage().contains(SparkRowKit.NOT_OURS)
            || outcome.getMessage().contains("aesStreamEncryption")
            || outcome.getMessage().contains("are unsupported by this engine"));
  }
}
