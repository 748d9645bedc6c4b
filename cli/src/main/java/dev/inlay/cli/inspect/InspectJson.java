package dev.inlay.cli.inspect;

import dev.inlay.cli.rows.JsonObject;
import dev.inlay.pages.EncodingTree;
import dev.inlay.parquet.FileDescription.Decoder;
import dev.inlay.parquet.foreign.WrappedOriginal;
import dev.inlay.tables.measure.ColumnSummary;
import dev.inlay.tables.measure.ColumnSummary.Total;
import dev.inlay.tables.measure.FileSummary;
import java.util.List;
import java.util.stream.Stream;

/** The output of {@code inspect --json}. Scripts rely on these names. */
final class InspectJson {
  private InspectJson() {}

  static JsonObject folder(FileTotals sum, List<Object> files, int failed) {
    return new JsonObject()
        .with("rows", sum.rows())
        .with("bytes", sum.bytes())
        .with("failed", failed)
        .with("files", files);
  }

  static JsonObject file(FileSummary file) {
    return new JsonObject()
        .with("file", file.name())
        .with("layout", file.layout())
        .with("rows", file.rows())
        .with("row_groups", file.description().rowGroups().size())
        .with("bytes", file.length())
        .with("standard_bytes", file.standardBytes())
        .with("embedded_bytes", file.embeddedBytes())
        .with("decoder_bytes", file.decoderBytes())
        .with("other_bytes", file.otherBytes())
        .with("original", file.original().map(InspectJson::original).orElse(null))
        .with("created_by", file.createdBy())
        .with("metadata_keys", file.metadataKeys())
        .with("decoders", file.description().decoders().stream().map(InspectJson::decoder).toList())
        .with("columns", file.columns().stream().map(column -> column(file, column)).toList());
  }

  private static JsonObject original(WrappedOriginal original) {
    return new JsonObject()
        .with("format", original.format())
        .with("beside", original.beside())
        .with("bytes", original.length())
        .with("sha256", original.sha256());
  }

  private static JsonObject decoder(Decoder decoder) {
    return new JsonObject()
        .with("name", decoder.name())
        .with("sha256", decoder.hash().hex())
        .with("bytes", decoder.size())
        .with("missing", decoder.module() == null);
  }

  private static JsonObject column(FileSummary file, ColumnSummary column) {
    return new JsonObject()
        .with("name", column.name())
        .with("type", column.type())
        .with("physical_type", column.column().type().physical().name())
        .with("standard_bytes", column.standardBytes())
        .with("standard_encodings", column.standardEncodings())
        .with("codecs", column.codecs())
        .with("embedded_bytes", column.embeddedBytes())
        .with(
            "encodings",
            column.cascades().keySet().stream().flatMap(InspectJson::names).distinct().toList())
        .with(
            "cascades",
            column.cascades().entrySet().stream()
                .map(cascade -> cascade(cascade.getKey(), cascade.getValue()))
                .toList())
        .with(
            "not_embedded",
            MissingCopies.of(file, column).stream().map(InspectJson::missing).toList());
  }

  private static JsonObject missing(MissingCopies missing) {
    return new JsonObject().with("reason", missing.key()).with("chunks", missing.chunks());
  }

  private static Stream<String> names(EncodingTree tree) {
    return Stream.concat(
        Stream.of(tree.name()), tree.children().stream().flatMap(InspectJson::names));
  }

  private static JsonObject cascade(EncodingTree tree, Total total) {
    return new JsonObject()
        .with("chunks", total.chunks())
        .with("values", total.values())
        .with("bytes", total.bytes())
        .with("bytes_per_value", total.bytesPerValue())
        .with("tree", tree(tree));
  }

  private static JsonObject tree(EncodingTree tree) {
    return new JsonObject()
        .with("role", tree.role())
        .with("encoding", tree.name())
        .with("children", tree.children().stream().map(InspectJson::tree).toList());
  }
}
