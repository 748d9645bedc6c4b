package dev.inlay.tables.convert;

import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What some {@link TreeTask}s came to on another machine, to be told to the run that made them. */
public final class TaskReport implements Serializable {
  private static final long serialVersionUID = 1;

  private record Converted(
      String input,
      int inputCount,
      String output,
      long inputBytes,
      long outputBytes,
      long rows,
      Map<String, String> types,
      List<String> notes)
      implements Serializable {}

  private record Failed(String input, String message) implements Serializable {}

  private final ArrayList<Converted> converted = new ArrayList<>();
  private final ArrayList<String> upToDate = new ArrayList<>();
  private final ArrayList<Failed> failed = new ArrayList<>();
  private final ArrayList<String> learned = new ArrayList<>();

  TaskReport() {}

  /** For one thread at a time. */
  TreeListener recorder() {
    return new TreeListener() {
      @Override
      public void converted(ConvertedFile file) {
        converted.add(
            new Converted(
                file.input(),
                file.inputCount(),
                file.output().toString(),
                file.inputBytes(),
                file.outputBytes(),
                file.rows(),
                new LinkedHashMap<>(file.types()),
                List.copyOf(file.notes())));
      }

      @Override
      public void upToDate(Location output) {
        upToDate.add(output.toString());
      }

      @Override
      public void failed(Location input, Throwable failure) {
        boolean plain = failure instanceof IOException && !(failure instanceof FileSystemException);
        failed.add(
            new Failed(
                input.toString(),
                plain ? String.valueOf(failure.getMessage()) : failure.toString()));
      }
    };
  }

  void learn(List<String> facts) {
    learned.addAll(facts);
  }

  void tell(TreeListener listener, VersionIndex index) throws IOException {
    index.learn(learned);
    for (Converted file : converted) {
      Location output = Location.of(file.output);
      if (output instanceof LocalLocation && !output.exists()) {
        listener.failed(
            output,
            new IOException("it was written on another machine; name a folder that all share"));
      } else {
        listener.converted(
            new ConvertedFile(
                file.input,
                file.inputCount,
                output,
                file.inputBytes,
                file.outputBytes,
                file.rows,
                file.types,
                file.notes));
      }
    }
    upToDate.forEach(output -> listener.upToDate(Location.of(output)));
    failed.forEach(each -> listener.failed(Location.of(each.input), new IOException(each.message)));
  }
}
