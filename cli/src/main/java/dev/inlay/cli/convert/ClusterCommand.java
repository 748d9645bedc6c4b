package dev.inlay.cli.convert;

import dev.inlay.cli.Main;
import dev.inlay.cli.Streams;
import dev.inlay.tables.convert.TaskBatch;
import dev.inlay.tables.convert.TaskReport;
import dev.inlay.tables.files.HadoopLocation;
import dev.inlay.tables.managed.Crew;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * {@code inlay convert} with its work spread over a cluster. The Spark job calls this across a
 * class loader, so only the JDK's types appear here.
 */
public final class ClusterCommand {
  private ClusterCommand() {}

  /**
   * Plans and reports on this machine. Returns the exit code.
   *
   * @param hadoop settings for Hadoop URIs
   * @param cluster gives each batch to {@link #perform} somewhere, and returns the results
   */
  public static int drive(
      String[] arguments, Map<String, String> hadoop, UnaryOperator<List<byte[]>> cluster) {
    HadoopLocation.configure(hadoop);
    TaskBatch.Cluster machines = batches -> send(batches, cluster, TaskReport.class);
    Crew crew = (errands, converter, progress) -> send(errands, cluster, Serializable.class);
    return Main.run(
        Streams.system(),
        command -> ((ConvertCommand) command).runOn(machines, crew),
        withName(arguments));
  }

  private static <T> List<T> send(
      List<? extends Serializable> batches, UnaryOperator<List<byte[]>> cluster, Class<T> answer)
      throws IOException {
    List<byte[]> sent = new ArrayList<>();
    for (Serializable batch : batches) {
      sent.add(toBytes(batch));
    }
    List<T> answers = new ArrayList<>();
    for (byte[] bytes : cluster.apply(sent)) {
      answers.add(fromBytes(bytes, answer));
    }
    return answers;
  }

  /** Does one batch on this machine. */
  public static byte[] perform(String[] arguments, Map<String, String> hadoop, byte[] batch)
      throws IOException {
    HadoopLocation.configure(hadoop);
    var command = (ConvertCommand) Main.parse(withName(arguments));
    return toBytes(command.perform(fromBytes(batch, Serializable.class)));
  }

  private static String[] withName(String[] arguments) {
    return Stream.concat(Stream.of("convert"), Arrays.stream(arguments)).toArray(String[]::new);
  }

  private static byte[] toBytes(Serializable message) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(message);
    }
    return bytes.toByteArray();
  }

  /** The bytes come from this job's own driver or executors. */
  private static <T> T fromBytes(byte[] bytes, Class<T> type) throws IOException {
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("the job's machines run different versions of Inlay", e);
    }
  }
}
