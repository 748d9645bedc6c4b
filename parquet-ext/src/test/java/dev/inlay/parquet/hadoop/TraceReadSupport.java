package dev.inlay.parquet.hadoop;

import java.util.HexFormat;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Makes of each record a text that lists every call to its converters, with floats as bits. */
final class TraceReadSupport extends ReadSupport<String> {
  private final MessageType projection;
  private final boolean takesDictionaries;
  private final StringBuilder trace = new StringBuilder();

  /** A null projection asks for all columns. */
  TraceReadSupport(MessageType projection, boolean takesDictionaries) {
    this.projection = projection;
    this.takesDictionaries = takesDictionaries;
  }

  @Override
  public ReadContext init(InitContext context) {
    return new ReadContext(projection == null ? context.getFileSchema() : projection);
  }

  @Override
  public RecordMaterializer<String> prepareForRead(
      Configuration configuration,
      Map<String, String> keys,
      MessageType file,
      ReadContext context) {
    var root = new GroupTrace(context.getRequestedSchema());
    return new RecordMaterializer<>() {
      @Override
      public String getCurrentRecord() {
        String record = trace.toString();
        skipCurrentRecord();
        return record;
      }

      @Override
      public void skipCurrentRecord() {
        trace.setLength(0);
      }

      @Override
      public GroupConverter getRootConverter() {
        return root;
      }
    };
  }

  private final class GroupTrace extends GroupConverter {
    private final String name;
    private final Converter[] fields;

    GroupTrace(GroupType type) {
      name = type.getName();
      fields =
          type.getFields().stream()
              .map(
                  field ->
                      field.isPrimitive()
                          ? new LeafTrace(field)
                          : new GroupTrace(field.asGroupType()))
              .toArray(Converter[]::new);
    }

    @Override
    public Converter getConverter(int index) {
      return fields[index];
    }

    @Override
    public void start() {
      trace.append(name).append('{');
    }

    @Override
    public void end() {
      trace.append('}');
    }
  }

  private final class LeafTrace extends PrimitiveConverter {
    private final Type type;
    private Dictionary dictionary;

    LeafTrace(Type type) {
      this.type = type;
    }

    @Override
    public boolean hasDictionarySupport() {
      return takesDictionaries;
    }

    @Override
    public void setDictionary(Dictionary next) {
      dictionary = next;
    }

    @Override
    public void addValueFromDictionary(int id) {
      switch (type.asPrimitiveType().getPrimitiveTypeName()) {
        case BOOLEAN -> addBoolean(dictionary.decodeToBoolean(id));
        case INT32 -> addInt(dictionary.decodeToInt(id));
        case INT64 -> addLong(dictionary.decodeToLong(id));
        case FLOAT -> addFloat(dictionary.decodeToFloat(id));
        case DOUBLE -> addDouble(dictionary.decodeToDouble(id));
        default -> addBinary(dictionary.decodeToBinary(id));
      }
    }

    @Override
    public void addBinary(Binary value) {
      add(HexFormat.of().formatHex(value.getBytes()));
    }

    @Override
    public void addBoolean(boolean value) {
      add(value);
    }

    @Override
    public void addDouble(double value) {
      add("d" + Double.doubleToRawLongBits(value));
    }

    @Override
    public void addFloat(float value) {
      add("f" + Float.floatToRawIntBits(value));
    }

    @Override
    public void addInt(int value) {
      add(value);
    }

    @Override
    public void addLong(long value) {
      add(value + "L");
    }

    private void add(Object value) {
      trace.append(type.getName()).append('=').append(value).append(' ');
    }
  }
}
