package dev.inlay.parquet;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.internal.format.EncryptedFileException;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.verify.CopyViews;
import dev.inlay.parquet.internal.write.FileConversion;
import dev.inlay.parquet.internal.write.Regrouping;
import dev.inlay.parquet.internal.write.Repairs;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;

/**
 * Converts a Parquet file between any two layouts, column by column and in bounded memory. Pages
 * that outgrow a share of the heap wait in a temporary file.
 *
 * <p>Values, schema, key-value metadata, declared dictionaries, bloom filters, sorting columns and
 * row groups are kept. Wrong statistics and indexes are put right, and named in the result. Chunks
 * that the output can use as they are get copied, unless an option asks for another codec, encoding
 * or size. A wrapped file gives its values in new row groups, and its original is left out. After a
 * failure the output has no footer; see also {@link AtomicOutput}.
 */
public final class Converter {
  private Converter() {}

  public static ConversionResult convert(InputFile input, OutputFile output, WriteOptions options)
      throws IOException {
    return convert(input, output, options, rows -> {});
  }

  public static ConversionResult convert(
      InputFile input, OutputFile output, WriteOptions options, LongConsumer rowsDone)
      throws IOException {
    try (InlayFile file = InlayFile.open(input)) {
      return convert(file, output, options, rowsDone);
    }
  }

  public static ConversionResult convert(InlayFile input, OutputFile output, WriteOptions options)
      throws IOException {
    return convert(input, output, options, rows -> {});
  }

  /**
   * Converts an open file, whose read options say which decoders may run.
   *
   * @param rowsDone told the rising number of rows done so far, by one thread at a time
   * @throws IllegalArgumentException before the output is created, if the options do not fit the
   *     schema
   */
  public static ConversionResult convert(
      InlayFile input, OutputFile output, WriteOptions options, LongConsumer rowsDone)
      throws IOException {
    CopyViews views = CopyViews.of(input, input.opened());
    try {
      if (input.tail().footer().isEncrypted()) {
        throw new EncryptedFileException(Places.FOOTER);
      }
      var repairs = new Repairs();
      // A wrapped file has no chunk to copy, and its columns may share their bytes.
      boolean regroups =
          options.rowGroupRows().isPresent()
              || options.rowGroupBytes().isPresent()
              || input.original().isPresent();
      long length =
          regroups && !input.schema().columns().isEmpty()
              ? new Regrouping(views, options, repairs, rowsDone).writeTo(output)
              : new FileConversion(views, options, repairs, rowsDone).writeTo(output);
      return new ConversionResult(input.rowCount(), input.length(), length, repairs.lines());
    } catch (InlayException e) {
      throw views.named(e);
    }
  }
}
