package dev.inlay.spark.iceberg.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.BaseFormatModelTests;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.spark.SparkUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.variants.Variant;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.VariantVal;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Iceberg's tests of a format model, for Spark's rows. {@link FormatModelIT} runs them. */
@ExtendWith(SparkRowKit.ParquetOnly.class)
class SparkRowKit extends BaseFormatModelTests<InternalRow> {
  static final String NOT_OURS = "Inlay has no model for this format";

  static final class ParquetOnly implements InvocationInterceptor {
    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
        throws Throwable {
      assumeTrue(call.getArguments().contains(FileFormat.PARQUET), NOT_OURS);
      test.proceed();
    }
  }

  @Override
  protected Class<InternalRow> engineType() {
    return InternalRow.class;
  }

  /** Iceberg has no Spark type for these. */
  @Override
  protected Collection<TypeID> unsupportedTypeIds() {
    return Set.of(TypeID.TIME, TypeID.TIMESTAMP_NANO);
  }

  @Override
  protected Object engineSchema(Schema schema) {
    return SparkSchemaUtil.convert(schema);
  }

  @Override
  protected InternalRow convertToEngine(Record record, Schema schema) {
    return (InternalRow) toSpark(schema.asStruct(), record);
  }

  @Override
  protected Object convertConstantToEngine(Type type, Object value) {
    return SparkUtil.internalToSpark(type, value);
  }

  @Override
  protected void assertEquals(Schema schema, List<InternalRow> expected, List<InternalRow> found) {
    var bytes = UnsafeProjection.create(SparkSchemaUtil.convert(schema).asNullable());
    assertThat(found.stream().map(row -> bytes.apply(row).copy()).toList())
        .isEqualTo(expected.stream().map(row -> bytes.apply(row).copy()).toList());
  }

  private static Object toSpark(Type type, Object value) {
    if (value instanceof StructLike struct) {
      List<NestedField> fields = type.asStructType().fields();
      return new GenericInternalRow(
          IntStream.range(0, fields.size())
              .mapToObj(at -> toSpark(fields.get(at).type(), struct.get(at, Object.class)))
              .toArray());
    } else if (value instanceof List<?> list) {
      return array(type.asListType().elementType(), list);
    } else if (value instanceof Map<?, ?> map) {
      return new ArrayBasedMapData(
          array(type.asMapType().keyType(), map.keySet()),
          array(type.asMapType().valueType(), map.values()));
    } else if (value instanceof Variant variant) {
      return new VariantVal(
          bytes(variant.value().sizeInBytes(), variant.value()::writeTo),
          bytes(variant.metadata().sizeInBytes(), variant.metadata()::writeTo));
    } else if (value instanceof java.time.OffsetDateTime time) {
      return CatalystTypeConverters.convertToCatalyst(time.toInstant());
    }
    return value instanceof java.time.temporal.Temporal
        ? CatalystTypeConverters.convertToCatalyst(value)
        : SparkUtil.internalToSpark(type, value);
  }

  private static ArrayData array(Type element, Collection<?> values) {
    return new GenericArrayData(values.stream().map(value -> toSpark(element, value)).toArray());
  }

  private static byte[] bytes(int size, BiConsumer<ByteBuffer, Integer> writer) {
    ByteBuffer buffer = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    writer.accept(buffer, 0);
    return buffer.array();
  }
}
