package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.FromScala.list;
import static dev.inlay.spark.internal.plan.Plans.seq;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** Gives running sessions this package's rules, so that users need set nothing. */
public final class Sessions {
  public static final String SOURCE = "inlay";

  /** The settings in which Spark lists, by name, the sources that can do something. */
  private static final List<String> ABILITIES =
      List.of(
          "spark.sql.defaultColumn.allowedProviders",
          "spark.sql.optimizer.nestedPredicatePushdown.supportedFileSources");

  private static final Set<SparkSessionExtensions> EXTENDED =
      Collections.newSetFromMap(new WeakHashMap<>());

  private static volatile @Nullable Function<InlayScanExec, FileFormat> formats;

  private Sessions() {}

  /** A format that hands Spark the scan's own readers. */
  static FileFormat formatFor(InlayScanExec scan) {
    return Objects.requireNonNull(formats).apply(scan);
  }

  /**
   * A view can carry a relation into a session that never looks the source up. Such sessions share
   * their extensions, which Spark consults whenever it starts to optimize a query. No extension
   * point is late enough for our other rules, so the guard's builder adds them.
   */
  public static void prepare(Function<InlayScanExec, FileFormat> scanFormats) {
    formats = scanFormats;
    if (TaskContext.get() != null) {
      return;
    }
    Option<SparkSession> current =
        SparkSession.getActiveSession().orElse(SparkSession::getDefaultSession);
    SparkSessionExtensions extensions =
        current.isEmpty() ? null : ReleasePlanning.extensions(current.get());
    if (extensions != null) {
      claimAbilities(SQLConf.get());
      extend(extensions);
    }
  }

  private static synchronized void extend(SparkSessionExtensions extensions) {
    if (EXTENDED.add(extensions)) {
      extensions.injectPreCBORule(
          session -> {
            claimAbilities(session.sessionState().conf());
            addRules(session.experimental());
            return new OverwriteGuard(session);
          });
    }
  }

  /** A list that the user has set is left alone. */
  private static void claimAbilities(SQLConf settings) {
    for (String key : ABILITIES) {
      if (!settings.contains(key)) {
        settings.setConfString(key, settings.getConfString(key) + "," + SOURCE);
      }
    }
  }

  private static void addRules(ExperimentalMethods methods) {
    if (!methods.extraStrategies().contains(ScanStrategy.INSTANCE)) {
      methods.extraStrategies_$eq(with(methods.extraStrategies(), List.of(ScanStrategy.INSTANCE)));
    }
    if (!methods.extraOptimizations().contains(JoinKeyPruning.INSTANCE)) {
      methods.extraOptimizations_$eq(
          with(
              methods.extraOptimizations(),
              List.of(AggregatePushdown.INSTANCE, JoinKeyPruning.INSTANCE)));
    }
  }

  private static <T> Seq<T> with(scala.collection.Seq<T> present, List<T> added) {
    return seq(Stream.concat(list(present).stream(), added.stream()).distinct().toList());
  }
}
