package dev.inlay.compat.readers;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A reader under test. */
@FunctionalInterface
public interface Adapter {

  /** Carries out the task. A count is one row of one value; a rewrite returns no rows. */
  JsonArray run(Task task) throws Exception;

  /** Answers the tasks in the file {@code arguments[0]} into the file {@code arguments[1]}. */
  static void serve(String[] arguments, Adapter adapter) throws IOException {
    Task[] tasks = new Gson().fromJson(Files.readString(Path.of(arguments[0])), Task[].class);
    try (Writer answers = Files.newBufferedWriter(Path.of(arguments[1]))) {
      for (Task task : tasks) {
        JsonObject answer = new JsonObject();
        answer.addProperty("id", task.id());
        try {
          answer.add("rows", adapter.run(task));
        } catch (Exception | LinkageError failure) {
          answer.addProperty("error", failure.toString());
        }
        answers.write(answer + "\n");
      }
    }
  }
}
