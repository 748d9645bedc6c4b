package dev.inlay.parquet.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.VectorBuilder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Seeded schemas and rows, with nesting, nulls and the values that break encoders. */
public final class RandomTables {
  /** Every physical type and every sort order; {@code %s} stands for the field's name. */
  private static final List<String> LEAVES =
      List.of(
          "boolean %s",
          "int32 %s",
          "int32 %s (INTEGER(32,false))",
          "int64 %s",
          "int64 %s (INTEGER(64,false))",
          "int96 %s",
          "float %s",
          "double %s",
          "binary %s",
          "binary %s (STRING)",
          "fixed_len_byte_array(3) %s",
          "fixed_len_byte_array(2) %s (FLOAT16)",
          "fixed_len_byte_array(9) %s (DECIMAL(20,2))");

  private static final List<String> REPETITIONS = List.of("required", "optional", "repeated");
  private static final List<String> WORDS =
      List.of("", "a", "z", "é", "inlay ", "\0", "😀", "http://");
  private static final long[] EXTREMES = {
    0,
    -1,
    Long.MIN_VALUE,
    Long.MAX_VALUE,
    Integer.MIN_VALUE,
    Integer.MAX_VALUE,
    0x7fc00001,
    0x7ff8000000000001L,
    0x7ff0000000000000L,
    0x8000
  };

  private RandomTables() {}

  /** One optional column of each type. */
  public static MessageType everyType() {
    var text = new StringBuilder("message m {");
    for (int i = 0; i < LEAVES.size(); i++) {
      text.append("optional ").append(LEAVES.get(i).formatted("c" + i)).append(';');
    }
    return MessageTypeParser.parseMessageType(text + "}");
  }

  /** A few fields, nested up to three deep. */
  public static MessageType schema(Random random) {
    return MessageTypeParser.parseMessageType("message m {" + fields(random, 3) + "}");
  }

  private static String fields(Random random, int depth) {
    var text = new StringBuilder();
    for (int i = 0, count = 1 + random.nextInt(depth + 1); i < count; i++) {
      text.append(REPETITIONS.get(random.nextInt(REPETITIONS.size()))).append(' ');
      if (depth > 0 && random.nextInt(3) == 0) {
        text.append("group f").append(i).append(" {").append(fields(random, depth - 1)).append('}');
      } else {
        text.append(LEAVES.get(random.nextInt(LEAVES.size())).formatted("f" + i)).append(';');
      }
    }
    return text.toString();
  }

  public static Table table(MessageType schema, int rows, Random random) {
    List<VectorBuilder> builders = Table.builders(schema);
    Iterator<VectorBuilder> leaves = builders.iterator();
    List<Field> fields =
        schema.getFields().stream().map(type -> new Field(type, leaves, random)).toList();
    for (int row = 0; row < rows; row++) {
      fields.forEach(field -> field.add(0, 0, 0));
    }
    return Table.of(schema, builders);
  }

  /** Shreds random values of one field into its leaves. */
  private static final class Field {
    private final Type type;
    private final Random random;
    private final List<Field> children = new ArrayList<>();
    private final List<VectorBuilder> leaves = new ArrayList<>();
    private final double nullShare;
    private final int style;
    private long counter;

    Field(Type type, Iterator<VectorBuilder> builders, Random random) {
      this.type = type;
      this.random = random;
      nullShare = new double[] {0, 0.01, 0.2, 0.2, 0.9}[random.nextInt(5)];
      style = random.nextInt(4);
      if (type.isPrimitive()) {
        leaves.add(builders.next());
        return;
      }
      for (Type child : type.asGroupType().getFields()) {
        children.add(new Field(child, builders, random));
        leaves.addAll(children.get(children.size() - 1).leaves);
      }
    }

    void add(int repetition, int definition, int repeatedAbove) {
      boolean required = type.isRepetition(Type.Repetition.REQUIRED);
      boolean repeated = type.isRepetition(Type.Repetition.REPEATED);
      if (!required && random.nextDouble() < nullShare) {
        leaves.forEach(leaf -> leaf.addNull(repetition, definition));
        return;
      }
      int depth = repeatedAbove + (repeated ? 1 : 0);
      IntConsumer element =
          type.isPrimitive()
              ? level -> addValue(type.asPrimitiveType(), leaves.get(0), level)
              : level ->
                  children.forEach(
                      child -> child.add(level, definition + (required ? 0 : 1), depth));
      element.accept(repetition);
      for (int more = repeated ? random.nextInt(3) : 0; more > 0; more--) {
        element.accept(depth);
      }
    }

    private void addValue(PrimitiveType primitive, VectorBuilder leaf, int repetition) {
      long bits =
          switch (style) {
            case 0 -> random.nextInt(7) - 2;
            case 1 -> counter += random.nextInt(5);
            case 2 -> EXTREMES[random.nextInt(EXTREMES.length)];
            default -> random.nextLong();
          };
      switch (primitive.getPrimitiveTypeName()) {
        case BOOLEAN -> leaf.addBoolean(repetition, (bits & 1) == 0);
        case INT32 -> leaf.addInt(repetition, (int) bits);
        case INT64 -> leaf.addLong(repetition, bits);
        case FLOAT ->
            leaf.addInt(repetition, style < 2 ? Float.floatToIntBits(bits / 10f) : (int) bits);
        case DOUBLE ->
            leaf.addLong(repetition, style < 2 ? Double.doubleToLongBits(bits / 100.0) : bits);
        default -> {
          byte[] bytes = bytes(primitive, leaf.type().width(), new Random(bits));
          leaf.addBytes(repetition, bytes, 0, bytes.length);
        }
      }
    }

    private static byte[] bytes(PrimitiveType primitive, int width, Random seeded) {
      if (LogicalTypeAnnotation.stringType().equals(primitive.getLogicalTypeAnnotation())) {
        var text = new StringBuilder();
        for (int words = seeded.nextInt(10) == 0 ? 40 : seeded.nextInt(5); words > 0; words--) {
          text.append(WORDS.get(seeded.nextInt(WORDS.size())));
        }
        return text.toString().getBytes(UTF_8);
      }
      byte[] bytes = new byte[width == 0 ? seeded.nextInt(13) : width];
      seeded.nextBytes(bytes);
      if (primitive.getLogicalTypeAnnotation()
          instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
        bytes[0] = (byte) (bytes[1] >> 7);
      }
      return bytes;
    }
  }
}
