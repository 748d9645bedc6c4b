package dev.inlay.pages.faulty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.pages.chunk.ChunkReader;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Decoders that return OK with an answer that breaks the ABI. */
class LyingDecoderTest extends SurvivesFaults {
  private static final OnePage STRINGS = OnePage.flat(PhysicalType.BYTE_ARRAY, 3);

  /** Three rows of lists in ten slots, two of them null. */
  private static final OnePage LISTS =
      new OnePage(ColumnType.of(PhysicalType.INT32, 1, 2), 3, 10, 2, 0, new byte[0]);

  private static final String REPETITION = "0 1 1 1 0 1 1 1 1 0";
  private static final String DEFINITION = "2 2 1 2 2 2 2 2 2 0";
  private static final ValueSet ANY = ValueSet.allValues(ValueOrder.SIGNED);

  @Test
  void theHonestAnswersThatTheLiesVaryAreAccepted() throws IOException {
    assertThat(LISTS.decode(lists(REPETITION, DEFINITION).module()).nullCount()).isEqualTo(2);
    assertThat(STRINGS.decode(strings("0 4 4 12").module()).length(2)).isEqualTo(8);
    assertThat(ask(filtering("2 4", 2), LyingDecoderTest::filterRange)).containsExactly(2, 4);
    assertThat(ask(filtering("2 4", 2), LyingDecoderTest::filterList)).containsExactly(2, 4);
    int code = ask(coding("1 0 1"), reader -> reader.decodeCodes(0, 3).getInt(2));
    assertThat(code).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 2, 3, 4, Integer.MAX_VALUE})
  void aStatusOtherThanOkIsAFailure(int status) {
    Wat decoder = Wat.decoding(Wat.COUNTS + "(return (i32.const " + status + "))");

    assertFails(OnePage.INTEGERS, decoder, status == 3 ? "malformed" : "status " + status);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "7, 7",
    "9, 9",
    "-1, -1",
    "8, 7",
    "8, 9",
    "8, -1",
    "8, 0x40000008",
    "0x40000008, 8"
  })
  void countsMustMatchTheRequest(String slots, String values) {
    assertFails(OnePage.INTEGERS, Wat.decoding(counts(slots, values)), "count");
  }

  @Test
  void aSelectionMustHaveTheRowsAskedFor() {
    Wat decoder = Wat.EMPTY.withExport("inlay_select", counts("3", "3"));

    assertFails(decoder, reader -> reader.select(new int[] {1, 5}, 2), "count");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 4 8 12",
        "0 8 4 12",
        "0 4 8 13",
        "0 4 8 -1",
        "0 -4 8 12",
        "0 0x7fffffff 0x80000000 12"
      })
  void offsetsMustAscendFromZeroWithinTheValues(String offsets) {
    assertFails(STRINGS, strings(offsets), "offsets");
  }

  @Test
  void aPageMustHaveAllTheBytesThatItDeclares() {
    assertFails(STRINGS, strings("0 4 8 11"), "11 bytes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 0 1 1 0 1 1 1 1 0",
        "0 1 1 1 0 1 1 1 1 1",
        "0 0 1 1 0 1 1 1 1 0",
        "0 2 1 1 0 1 1 1 1 0",
        "0 255 1 1 0 1 1 1 1 0",
        "0 1 1 1 0 1 1 1 128 0"
      })
  void repetitionLevelsMustBeInRangeAndMakeTheRows(String repetition) {
    assertFails(LISTS, lists(repetition, DEFINITION), "repetition level");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2 2 2 2 2 2 2 2 2 0",
        "2 1 1 2 2 2 2 2 2 0",
        "2 2 3 2 2 2 2 2 2 0",
        "2 2 130 2 2 2 2 2 2 0",
        "2 2 1 2 2 2 2 2 2 255"
      })
  void definitionLevelsMustBeInRangeAndMakeTheValues(String definition) {
    assertFails(LISTS, lists(REPETITION, definition), "definition level");
  }

  @Test
  void aBooleanMustBeZeroOrOne() {
    Wat decoder = Wat.decoding(store("values", 1, "0 2 1") + Wat.COUNTS);

    assertFails(OnePage.flat(PhysicalType.BOOLEAN, 3), decoder, "boolean");
  }

  @ParameterizedTest
  @CsvSource({
    "4 2, 2",
    "2 2, 2",
    "0 2, 2",
    "2 7, 2",
    "-1 2, 2",
    "2 0x80000000, 2",
    "2 4, 6",
    "2 4, -1"
  })
  void passingRowsMustAscendWithinTheRequest(String rows, int count) {
    assertFails(filtering(rows, count), LyingDecoderTest::filterRange, "passing row");
    assertFails(filtering(rows, count), LyingDecoderTest::filterList, "passing row");
  }

  @Test
  void aFilterCannotAddARowByRewritingTheListThatItWasGiven() {
    String body = store("rows", 4, "3") + store("values", 4, "3") + counts("0", "1");

    assertFails(
        Wat.EMPTY.withExport("inlay_filter", body), LyingDecoderTest::filterList, "passing row");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 2 1", "1 0 -1", "0x80000000 0 1", "0x7fffffff 0 1"})
  void codesMustBeInTheDictionary(String codes) {
    assertFails(coding(codes), reader -> reader.decodeCodes(0, 3), "code outside");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "1000", "0x40000000", "0x7fffffff"})
  void aDictionaryMustFitItsBuffers(String entries) {
    DecoderModule module = Wat.EMPTY.withExport("inlay_dictionary", counts("0", entries)).module();

    for (OnePage page : new OnePage[] {OnePage.INTEGERS, STRINGS}) {
      assertThatThrownBy(
              () -> page.ask(module, SandboxLimits.DEFAULT, reader -> reader.dictionary()))
          .isInstanceOf(DecoderException.class)
          .hasMessageContaining("count");
    }
  }

  private static Wat strings(String offsets) {
    return Wat.decoding(store("offsets", 4, offsets) + Wat.COUNTS);
  }

  private static Wat lists(String repetition, String definition) {
    return Wat.decoding(
        store("repetition", 1, repetition)
            + store("definition", 1, definition)
            + counts("10", "8"));
  }

  private static Wat filtering(String rows, int count) {
    return Wat.EMPTY.withExport("inlay_filter", store("values", 4, rows) + counts("0", "" + count));
  }

  /** Has a dictionary of two entries. */
  private static Wat coding(String codes) {
    String reserve =
        """
        (if (i32.lt_u {values.size} (i32.const 8))
          (then ({values.needed=} (i32.const 8)) (return (i32.const 1))))
        """;
    return Wat.EMPTY
        .withExport("inlay_dictionary", reserve + counts("0", "2"))
        .withExport("inlay_codes", store("values", 4, codes) + Wat.COUNTS);
  }

  private static int[] filterRange(ChunkReader reader) throws IOException {
    int[] passed = new int[5];
    return Arrays.copyOf(passed, reader.filter(ANY, 2, 5, passed));
  }

  private static int[] filterList(ChunkReader reader) throws IOException {
    int[] rows = {2, 4, 6};
    return Arrays.copyOf(rows, reader.filter(ANY, rows, rows.length, rows));
  }

  private static String counts(String slots, String values) {
    return "({slot_count=} (i32.const " + slots + ")) ({value_count=} (i32.const " + values + "))";
  }

  /** Code that puts numbers of one or four bytes in a buffer. */
  private static String store(String buffer, int width, String numbers) {
    StringBuilder code = new StringBuilder();
    int offset = 0;
    for (String number : numbers.split(" ", -1)) {
      code.append(
          "(i32.store%s offset=%d {%s} (i32.const %s))"
              .formatted(width == 1 ? "8" : "", offset, buffer, number));
      offset += width;
    }
    return code.toString();
  }

  private static <T> T ask(Wat decoder, OnePage.Request<T> request) throws IOException {
    return OnePage.INTEGERS.ask(decoder.module(), SandboxLimits.DEFAULT, request);
  }

  private static void assertFails(Wat decoder, OnePage.Request<?> request, String cause) {
    assertThatThrownBy(() -> ask(decoder, request))
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining(cause);
  }

  private static void assertFails(OnePage page, Wat decoder, String cause) {
    assertThatThrownBy(() -> page.decode(decoder.module()))
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining(cause);
  }
}
