package dev.inlay.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.gson.JsonObject;
import dev.inlay.compat.readers.GroupValues;
import dev.inlay.compat.readers.Values;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.InlayFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Execution(ExecutionMode.CONCURRENT)
@Tag("heavy")
class MavenReadersTest {

  @BeforeAll
  static void writeFiles() throws IOException {
    Matrix.writeFiles();
  }

  /** Spark takes longest, so it starts first. */
  static List<Peer> peers() {
    return Peers.FROM_MAVEN.stream()
        .sorted(Comparator.comparing(peer -> !peer.name().startsWith("Spark")))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("peers")
  void readsDualLikeStockAndIsNeverWrongOnCompact(Peer peer) throws Exception {
    try {
      MatrixRules.check(peer, Matrix.outcomes(peer));
    } catch (Peer.Unavailable need) {
      abort(peer + " did not run: " + need.getMessage());
    }
  }

  @Test
  void inlayReadsEveryFileAndUsesTheSandboxOnAllButTheStandardOnes() throws IOException {
    for (FileSet files : FileSet.ALL) {

      for (Variant variant : files.variants()) {
        Records records = Records.read(files.file(variant));
        assertThat(records.rows()).isEqualTo(Rows.of(files.expectedRows(Operation.READ)));
        assertThat(records.counters().sandboxPages() > 0)
            .as(files.name(variant))
            .isEqualTo(
                variant == Variant.LEAN
                    ? embedded(files.file(variant)).stream()
                        .anyMatch(column -> column.contains(true))
                    : variant != Variant.STOCK && variant != Variant.STANDARD);
      }
    }
  }

  @Test
  void aLeanFileMixesItsChunksAcrossColumnsAndRowGroups() throws IOException {
    assertThat(embedded(FileSet.UNEVEN.file(Variant.LEAN)))
        .contains(List.of(true, false, true), List.of(false, false, false));
  }

  /** For each column, whether each of its chunks is embedded. */
  private static List<List<Boolean>> embedded(Path path) throws IOException {
    try (InlayFile file = InlayFile.open(path)) {
      List<FileDescription.RowGroup> rowGroups = file.describe().rowGroups();
      return file.schema().columns().stream()
          .map(
              column ->
                  rowGroups.stream()
                      .map(group -> group.columns().get(column.index()).embedded() != null)
                      .toList())
          .toList();
    }
  }

  @Test
  void everyBuiltInEncodingHasAColumn() {
    for (PhysicalType physical : PhysicalType.values()) {
      ColumnType type =
          physical == PhysicalType.FIXED_LEN_BYTE_ARRAY
              ? ColumnType.fixed(12, 0, 1)
              : ColumnType.of(physical, 0, 1);
      assertThat(Tables.ENCODINGS.encodings().values())
          .containsAll(Encodings.installed().names(type));
    }
  }

  @Test
  void oneChangedValueOrAnEmptyResultIsWrongAndBreaksTheRules() {
    Cell cell = new Cell(FileSet.BASELINE, Variant.STOCK, Operation.READ);
    Table unsigned =
        Tables.TYPES.mapColumn("wide", value -> Double.valueOf(-0.0).equals(value) ? 0.0 : value);

    assertThat(cell.judge(answer(Tables.TYPES, FileSet.ROWS)).verdict()).isEqualTo(Verdict.CORRECT);
    for (JsonObject answer : List.of(answer(unsigned, FileSet.ROWS), answer(Tables.TYPES, 0))) {
      assertThat(cell.judge(answer).verdict()).isEqualTo(Verdict.WRONG);
      assertThat(MatrixRules.breaches(Map.of(cell, cell.judge(answer)))).hasSize(1);
    }
  }

  private static JsonObject answer(Table table, int rows) {
    JsonObject answer = new JsonObject();
    answer.add(
        "rows", Values.array(table.rows(0, rows).stream().map(GroupValues::fields).toList()));
    return answer;
  }
}
