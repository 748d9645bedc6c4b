package dev.inlay.cli.advise;

import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.TablePaths;
import dev.inlay.cli.UsageException;
import dev.inlay.cli.html.HtmlOutput;
import dev.inlay.cli.rows.Json;
import dev.inlay.tables.Table;
import dev.inlay.tables.measure.Advice;
import dev.inlay.tables.measure.Adviser;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "advise",
    description = "Measures a sample of files in each layout, and recommends what to do.")
final class AdviseCommand implements Subcommand {
  @Mixin private TablePaths paths = new TablePaths();

  @Option(
      names = "--sample-rows",
      paramLabel = "N",
      description = "The most rows to sample. Default: ${DEFAULT-VALUE}.")
  private int sampleRows = 750_000;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "The least CPU time to spend timing scans. Default: ${DEFAULT-VALUE}.")
  private int seconds = 5;

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Mixin private HtmlOutput html = new HtmlOutput();
  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Override
  public int run(Streams streams) throws IOException {
    UsageException.requireAtLeast("--sample-rows", sampleRows, 1);
    UsageException.requireAtLeast("--seconds", seconds, 0);
    TablePaths.Found files = paths.find(streams);
    Advice advice = files.read(reading.toReadOptions(), table -> advise(table, streams));
    var verdict = new Verdict(advice, paths.typed(), files.snapshot() != null, paths.catalogFile());
    html.write(() -> AdviceViews.page(advice, verdict));
    if (json) {
      Json.print(AdviceViews.json(advice, verdict), streams.out());
    } else {
      AdviceViews.print(advice, verdict, streams);
    }
    return SUCCESS;
  }

  private Advice advise(Table table, Streams streams) throws IOException {
    html.check(table.files());
    if (streams.errIsTerminal()) {
      streams.error("writing a sample in each layout and timing scans; this takes some seconds");
    }
    return Adviser.advise(paths.toString(), table, sampleRows, seconds);
  }
}
