package dev.inlay.pages.testkit;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.cascade.BuiltInEncoding;
import dev.inlay.pages.encoding.Encoding;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("encodings")
class BuiltInEncodingsTest extends EncodingContract {
  @Parameter Encoding encoding;

  static List<BuiltInEncoding> encodings() {
    return BuiltInEncoding.all();
  }

  @Override
  protected Encoding encoding() {
    return encoding;
  }

  @Override
  protected Supplier<byte[]> values(ColumnType type, Random random) {
    boolean made =
        List.of("geometry", "spelled", "short-float", "grid", "bins").contains(encoding.name());
    return random.nextInt(8) < (made ? 7 : 1)
        ? ContentValues.of(encoding.name(), type, random)
        : super.values(type, random);
  }

  @Override
  protected int rounds() {
    return super.rounds() * (encoding == BuiltInEncoding.AUTO ? 6 : 1);
  }
}
