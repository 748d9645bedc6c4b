package dev.inlay.spark.internal;

import java.util.List;
import java.util.Map;
import scala.collection.JavaConverters;

/** Views of Scala's collections, through the converters that Scala 2.12 and 2.13 both have. */
@SuppressWarnings("deprecation")
public final class FromScala {
  private FromScala() {}

  public static <T> List<T> list(scala.collection.Seq<T> items) {
    return JavaConverters.seqAsJavaList(items);
  }

  public static <K, V> Map<K, V> map(scala.collection.Map<K, V> entries) {
    return JavaConverters.mapAsJavaMap(entries);
  }
}
