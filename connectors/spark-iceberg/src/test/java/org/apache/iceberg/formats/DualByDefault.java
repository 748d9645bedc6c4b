package org.apache.iceberg.formats;

import org.apache.iceberg.FileFormat;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.util.Pair;
import org.apache.spark.sql.catalyst.InternalRow;

/** The kit's files belong to no table, so this gives its writers a dual table's properties. */
public record DualByDefault<D, S>(FormatModel<D, S> model) implements FormatModel<D, S> {
  public static void during(Runnable tests) {
    Pair<FileFormat, Class<?>> key = Pair.of(FileFormat.PARQUET, InternalRow.class);
    FormatModel<?, ?> ours = FormatModelRegistry.models().get(key);
    FormatModelRegistry.models().put(key, new DualByDefault<>(ours));
    try {
      tests.run();
    } finally {
      FormatModelRegistry.models().put(key, ours);
    }
  }

  @Override
  public ModelWriteBuilder<D, S> writeBuilder(EncryptedOutputFile file) {
    return model.writeBuilder(file).set("inlay.layout", "dual").set("inlay.overhead", "all");
  }

  @Override
  public ReadBuilder<D, S> readBuilder(InputFile file) {
    return model.readBuilder(file);
  }

  @Override
  public FileFormat format() {
    return model.format();
  }

  @Override
  public Class<? extends D> type() {
    return model.type();
  }

  @Override
  public Class<S> schemaType() {
    return model.schemaType();
  }
}
