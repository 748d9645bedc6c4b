package dev.inlay.cli.inspect;

import dev.inlay.cli.ParquetFiles;
import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.SnapshotOptions;
import dev.inlay.cli.SnapshotOptions.Chosen;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.html.HtmlOutput;
import dev.inlay.cli.rows.Json;
import dev.inlay.cli.rows.JsonObject;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.managed.ManagedTables;
import dev.inlay.tables.measure.FileSummary;
import dev.inlay.tables.measure.TableTotals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description = "Shows layout, decoders, encodings and sizes, without running any decoder.")
final class InspectCommand implements Subcommand {
  @Parameters(
      paramLabel = "PATH",
      description = "A Parquet file, a folder, a glob or an Iceberg table.")
  private String input = "";

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Mixin private SnapshotOptions snapshot = new SnapshotOptions();
  @Mixin private HtmlOutput html = new HtmlOutput();
  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Override
  public int run(Streams streams) throws IOException {
    ReadOptions options = reading.toReadOptions();
    Chosen chosen = snapshot.find(List.of(input)).orElse(null);
    FileSet files =
        chosen == null
            ? ParquetFiles.expand(input, streams)
            : ManagedTables.dataFiles(chosen.snapshot());
    html.check(files.members().stream().map(Member::location).toList());
    if (!files.single()) {
      return inspectMany(files, chosen, options, streams);
    }
    FileSummary summary;
    try (InlayFile file = files.root().open(options)) {
      summary = new FileSummary(input, file);
    }
    html.write(() -> InspectPages.file(summary));
    if (json) {
      Json.print(InspectJson.file(summary), streams.out());
    } else {
      InspectText.file(summary, streams);
    }
    return SUCCESS;
  }

  private int inspectMany(
      FileSet files, @Nullable Chosen chosen, ReadOptions options, Streams streams)
      throws IOException {
    List<FileTotals> totals = new ArrayList<>();
    var table = new TableTotals(chosen == null);
    List<Object> documents = new ArrayList<>();
    for (Member member : files.members()) {
      try (InlayFile file = member.location().open(options)) {
        FileSummary summary = new FileSummary(member.relative(), file);
        totals.add(FileTotals.of(summary));
        table.add(member.location(), summary);
        if (json) {
          documents.add(InspectJson.file(summary));
        }
      } catch (IOException | RuntimeException failure) {
        streams.error(ParquetFiles.describe(member.location(), failure));
      }
    }
    int failed = files.members().size() - totals.size();
    html.write(() -> InspectPages.folder(input, totals, table, failed));
    if (json) {
      JsonObject folder = InspectJson.folder(FileTotals.sum(totals), documents, failed);
      if (chosen != null) {
        folder.with("table", SnapshotViews.json(chosen));
      }
      Json.print(TableViews.addTo(folder, table), streams.out());
    } else {
      if (chosen != null) {
        SnapshotViews.print(chosen, streams);
      }
      if (!files.members().isEmpty()) {
        InspectText.folder(totals, table, streams);
      }
    }
    return failed == 0 ? SUCCESS : FAILURE;
  }
}
