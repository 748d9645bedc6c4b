package dev.inlay.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.io.LocalOutputFile;

/** Builds random Arrow batches, and turns batches into values that can be compared. */
final class Batches {
  static final WriteOptions COMPACT = WriteOptions.DEFAULT.withLayout(Layout.COMPACT);
  static final ArrowType INT = new ArrowType.Int(32, true);
  static final ArrowType TEXT = ArrowType.Utf8.INSTANCE;

  private Batches() {}

  static Field optional(String name, ArrowType type, Field... children) {
    return new Field(name, FieldType.nullable(type), List.of(children));
  }

  static Field required(String name, ArrowType type, Field... children) {
    return new Field(name, FieldType.notNullable(type), List.of(children));
  }

  static Field map(String name, Field value) {
    Field entries = required("key_value", new ArrowType.Struct(), required("key", TEXT), value);
    return optional(name, new ArrowType.Map(false), entries);
  }

  static VectorSchemaRoot random(BufferAllocator allocator, int rows, long seed, Field... fields) {
    var root = VectorSchemaRoot.create(new Schema(List.of(fields)), allocator);
    root.allocateNew();
    var random = new Random(seed);
    for (FieldVector vector : root.getFieldVectors()) {
      for (int row = 0; row < rows; row++) {
        fill(vector, row, random);
      }
    }
    root.setRowCount(rows);
    return root;
  }

  private static void fill(FieldVector vector, int index, Random random) {
    if (vector.getField().isNullable() && random.nextInt(5) == 0) {
      return;
    }
    int size = random.nextInt(4);
    if (vector instanceof StructVector struct) {
      struct.setIndexDefined(index);
      struct.getChildrenFromFields().forEach(child -> fill(child, index, random));
    } else if (vector instanceof ListVector list) {
      fill(list.getDataVector(), list.startNewValue(index), size, random);
      list.endValue(index, size);
    } else if (vector instanceof LargeListVector list) {
      fill(list.getDataVector(), (int) list.startNewValue(index), size, random);
      list.endValue(index, size);
    } else if (vector instanceof ListViewVector list) {
      fill(list.getDataVector(), list.startNewValue(index), size, random);
      list.endValue(index, size);
    } else if (vector instanceof FixedSizeListVector list) {
      fill(list.getDataVector(), list.startNewValue(index), list.getListSize(), random);
    } else if (vector instanceof VariableWidthFieldVector strings) {
      strings.setSafe(index, ("é" + random.nextInt(100)).repeat(size * size).getBytes(UTF_8));
    } else if (vector instanceof BitVector flags) {
      flags.setSafe(index, size & 1);
    } else if (vector instanceof DecimalVector decimals) {
      decimals.setSafe(index, decimal(vector, random));
    } else if (vector instanceof Decimal256Vector decimals) {
      decimals.setSafe(index, decimal(vector, random));
    } else if (vector instanceof IntervalMonthDayNanoVector intervals) {
      intervals.setSafe(index, size, random.nextInt(99), random.nextLong(1L << 32) * 1_000_000);
    } else if (vector instanceof BaseFixedWidthVector fixed) {
      byte[] bytes = new byte[fixed.getTypeWidth()];
      random.nextBytes(bytes);
      fixed.setIndexDefined(index);
      fixed.getDataBuffer().setBytes((long) index * bytes.length, bytes);
    }
  }

  private static void fill(FieldVector vector, int start, int count, Random random) {
    for (int i = 0; i < count; i++) {
      fill(vector, start + i, random);
    }
  }

  private static BigDecimal decimal(FieldVector vector, Random random) {
    var type = (ArrowType.Decimal) vector.getField().getType();
    BigInteger digits = new BigInteger(256, random).mod(BigInteger.TEN.pow(type.getPrecision()));
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.getScale());
  }

  static Path write(Path file, VectorSchemaRoot batch, WriteOptions options) throws IOException {
    try (var writer =
        InlayArrowWriter.create(new LocalOutputFile(file), batch.getSchema(), options)) {
      writer.write(batch);
      writer.finish();
    }
    return file;
  }

  static List<List<Object>> rows(ArrowReader reader) throws IOException {
    var rows = new ArrayList<List<Object>>();
    while (reader.loadNextBatch()) {
      rows.addAll(rows(reader.getVectorSchemaRoot()));
    }
    return rows;
  }

  static List<List<Object>> rows(VectorSchemaRoot batch) {
    var rows = new ArrayList<List<Object>>();
    for (int row = 0; row < batch.getRowCount(); row++) {
      var values = new ArrayList<>();
      for (FieldVector vector : batch.getFieldVectors()) {
        values.add(value(vector, row));
      }
      rows.add(values);
    }
    return rows;
  }

  private static Object value(FieldVector vector, int row) {
    if (!vector.isNull(row) && vector.getField().getType() instanceof ArrowType.Timestamp) {
      return vector.getDataBuffer().getLong(8L * row);
    }
    return comparable(vector.getObject(row));
  }

  private static Object comparable(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Batches::comparable).toList();
    } else if (value instanceof Map<?, ?> struct) {
      return struct.entrySet().stream()
          .map(entry -> entry.getKey() + "=" + comparable(entry.getValue()))
          .toList();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }
}
