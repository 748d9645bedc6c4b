package dev.inlay.cli.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.inlay.cli.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the values that {@link RowWriter} lists as JSON that is safe to show on a terminal. */
public final class Json {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .characterEscapes(new ControlEscapes())
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private Json() {}

  /** Writes one indented document and a line feed. */
  public static void print(Object document, OutputStream out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(new OutputStreamWriter(out, UTF_8))) {
      Separators separators =
          Separators.createDefaultInstance()
              .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
              .withArrayEmptySeparator("")
              .withObjectEmptySeparator("");
      json.setPrettyPrinter(new DefaultPrettyPrinter(separators));
      write(document, json);
      json.writeRaw('\n');
    }
  }

  static String text(Object value) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      write(value, json);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof Number number && isFinite(number)) {
      json.writeNumber(ValueText.of(number));
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object element : list) {
        write(element, json);
      }
      json.writeEndArray();
    } else if (value instanceof JsonObject object) {
      write(object.fields, json);
    } else if (value instanceof Map<?, ?> map) {
      write(Entries.of(map), json);
    } else if (value instanceof Entries entries) {
      json.writeStartObject();
      for (int i = 0; i < entries.keys().size(); i++) {
        Object key = entries.keys().get(i);
        json.writeFieldName(key == null ? "null" : ValueText.of(key));
        write(entries.values().get(i), json);
      }
      json.writeEndObject();
    } else {
      json.writeString(ValueText.of(value));
    }
  }

  private static boolean isFinite(Number number) {
    return !(number instanceof Double || number instanceof Float)
        || Double.isFinite(number.doubleValue());
  }

  /** JSON requires escapes only below U+0020; terminals also act on some characters above. */
  private static final class ControlEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;
    private final int[] ascii = standardAsciiEscapesForJSON();

    ControlEscapes() {
      ascii[0x7f] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return Text.isControl(character)
          ? new SerializedString(Text.printable(Character.toString(character)))
          : null;
    }
  }
}
