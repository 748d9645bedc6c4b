package dev.inlay.example.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NpyImporterTest {
  private static final String FIELDS =
      "[('id', '<i8'), ('', '|V2'), (('title', 'at'), '>f4', (2, 3)), ('name', '<U3')]";

  private static byte[] npy(String type, String order, String shape, int dataBytes) {
    String header =
        "{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n".formatted(type, order, shape);
    byte[] start =
        ("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(ISO_8859_1);
    return Arrays.copyOf(start, start.length + dataBytes);
  }

  private static ForeignTable open(byte[] bytes) throws IOException {
    return new NpyImporter().open(ForeignFile.of("a.npy", bytes), null);
  }

  @Test
  void givesAColumnForEachNamedField() throws IOException {
    ForeignTable table = open(npy(FIELDS, "False", "(5,)", 5 * 46));
    assertThat(table.columns()).extracting(ForeignColumn::name).containsExactly("id", "at", "name");
    assertThat(table.rowGroupRows(table.columns())).containsExactly(5L);
    assertThatThrownBy(table.columns().get(2)::type).hasMessageContaining("<U3");
  }

  @Test
  void refusesWhatIsNotWholeRecords() {
    assertThatThrownBy(() -> open(npy(FIELDS, "False", "(5,)", 5 * 46 - 1)))
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> open(npy("'<f8'", "True", "(2, 2)", 32)))
        .hasMessageContaining("Fortran");
    assertThatThrownBy(() -> open(npy("'|O'", "False", "(2,)", 32)))
        .hasMessageContaining("pickled");
  }

  @Test
  void answersAnyDamageWithAnErrorThatNamesTheFile() throws IOException {
    var random = new Random(1);
    String symbols = "()[]{}'\",:0123456789<>|OUVfiu \\";
    int refused = 0;
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = npy(FIELDS, "False", "(5,)", 5 * 46);
      for (int change = random.nextInt(3); change >= 0; change--) {
        int symbol = symbols.charAt(random.nextInt(symbols.length()));
        bytes[random.nextInt(140)] = (byte) (random.nextBoolean() ? symbol : random.nextInt());
      }
      try {
        ForeignTable table = open(bytes);
        table.rowGroupRows(table.columns());
      } catch (InlayException e) {
        assertThat(e).hasMessageStartingWith("a.npy: ");
        refused++;
      }
    }
    assertThat(refused).isBetween(10_000, 19_900);
  }
}
