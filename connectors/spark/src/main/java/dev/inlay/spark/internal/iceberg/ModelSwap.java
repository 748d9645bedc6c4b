package dev.inlay.spark.internal.iceberg;

import java.lang.reflect.Method;
import java.util.Map;
import org.apache.iceberg.IcebergBuild;
import org.apache.iceberg.formats.FormatModel;
import org.apache.iceberg.formats.FormatModelRegistry;

/** The one use of what Iceberg does not publish: it has no way to replace a registered model. */
final class ModelSwap {
  private static final String RELEASE = "1.12";

  private ModelSwap() {}

  /** The registry's own map, whose values can be replaced. */
  @SuppressWarnings("unchecked")
  static Map<?, FormatModel<?, ?>> registered() throws ReflectiveOperationException {
    String found = IcebergBuild.version();
    if (!found.startsWith(RELEASE + ".")) {
      throw new UnsupportedOperationException(
          "it needs Iceberg " + RELEASE + ", and this is Iceberg " + found);
    }
    Method models = FormatModelRegistry.class.getDeclaredMethod("models");
    models.setAccessible(true);
    return (Map<?, FormatModel<?, ?>>) models.invoke(null);
  }
}
