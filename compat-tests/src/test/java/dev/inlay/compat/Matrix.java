package dev.inlay.compat;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.inlay.compat.readers.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileUtil;

/** Writes the matrix's files and puts its cells to a reader, all in one process. */
final class Matrix {
  static final Path ROOT = Path.of(System.getProperty("inlay.root")).toAbsolutePath();
  static final Path MODULE = ROOT.resolve("compat-tests");
  static final Path FOLDER = MODULE.resolve("target/matrix");
  static final Path FILES = FOLDER.resolve("files");

  private static final String ANSWERS = "answers.jsonl";
  private static final String REWRITE = "rewrite";

  private Matrix() {}

  /** Writes every file afresh, and forgets every answer. */
  static void writeFiles() throws IOException {
    FileUtil.fullyDelete(FOLDER.toFile());
    Files.createDirectories(FILES);
    for (FileSet files : FileSet.ALL) {
      for (Variant variant : files.variants()) {
        files.write(variant);
      }
    }
  }

  /** The reader's outcome in each cell. It runs unless it has answered for these files already. */
  static Map<Cell, Cell.Outcome> outcomes(Peer peer)
      throws IOException, InterruptedException, Peer.Unavailable {
    Path answered = peer.folder().resolve(ANSWERS);
    if (!Files.exists(answered)) {
      ask(peer, answered);
    }
    Map<String, JsonObject> answers = new HashMap<>();
    for (String line : Files.readAllLines(answered)) {
      JsonObject answer = JsonParser.parseString(line).getAsJsonObject();
      answers.put(answer.get("id").getAsString(), answer);
    }
    if (peer.rewrites()) {
      assertThat(answers.get(REWRITE).get("error")).as("%s rewrites a dual file", peer).isNull();
    }
    Map<Cell, Cell.Outcome> outcomes = new LinkedHashMap<>();
    for (Cell cell : Cell.all()) {
      outcomes.put(
          cell,
          peer.operations().contains(cell.operation())
              ? cell.judge(answers.get(cell.id()))
              : new Cell.Outcome(Verdict.NOT_OFFERED, ""));
    }
    return outcomes;
  }

  /** The file or folder that the reader made of the baseline's dual file. */
  static Path rewritten(Peer peer) {
    return peer.folder().resolve("rewritten.parquet");
  }

  private static void ask(Peer peer, Path answered)
      throws IOException, InterruptedException, Peer.Unavailable {
    List<String> command = new ArrayList<>(peer.launcher().command());
    FileUtil.fullyDelete(peer.folder().toFile());
    Path folder = Files.createDirectories(peer.folder());
    Path tasks = Files.writeString(folder.resolve("tasks.json"), new Gson().toJson(tasks(peer)));
    Path partial = folder.resolve(ANSWERS + ".partial");
    command.addAll(List.of(tasks.toString(), partial.toString()));
    run(command, folder.resolve("log.txt"));
    Files.move(partial, answered);
  }

  private static List<Task> tasks(Peer peer) {
    List<Task> tasks = new ArrayList<>();
    for (Cell cell : Cell.all()) {
      if (peer.operations().contains(cell.operation())) {
        tasks.add(cell.task(peer.folder()));
      }
    }
    if (peer.rewrites()) {
      String dual = FileSet.BASELINE.file(Variant.DUAL).toString();
      tasks.add(
          new Task(
              REWRITE, Task.Action.REWRITE, dual, List.of(), null, rewritten(peer).toString()));
    }
    return tasks;
  }

  /** Runs a command in its log's folder. A crash or a hang fails the test: neither is an error. */
  static void run(List<String> command, Path log) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(log.getParent().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = builder.start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("finishes; see %s", log).isTrue();
      assertThat(process.exitValue()).as("exit code; see %s", log).isZero();
    } finally {
      process.destroyForcibly();
    }
  }
}
