package dev.inlay.pages.testkit;

import dev.inlay.pages.cascade.BuiltInEncoding;
import dev.inlay.pages.encoding.Encoding;
import java.util.List;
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
  protected int rounds() {
    return super.rounds() * (encoding == BuiltInEncoding.AUTO ? 6 : 1);
  }
}
