package dev.inlay.importers.root;

import static dev.inlay.importers.root.SampleValues.each;
import static dev.inlay.importers.root.WrappedTree.published;
import static dev.inlay.importers.root.WrappedTree.sample;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.InlayFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which tree of a file, and which of its branches, become the table. */
class RootTreesTest {
  @TempDir Path folder;

  private WrappedTree wrap(@Nullable String tree, String... columns) throws IOException {
    return WrappedTree.of(folder, sample("folders.root"), tree, columns);
  }

  @ParameterizedTest
  @CsvSource({"cycled, 5", "cycled;2, 5", "cycled;1, 3", "a/b/deep, 1000", "empty, 0"})
  void aTreeIsNamedByItsPathAndCycle(String tree, int entries) throws IOException {
    assertThat(wrap(tree).read()).isEqualTo(Map.of("x", each(entries, i -> i)));
  }

  @Test
  void anNtupleIsATree() throws IOException {
    assertThat(wrap("ntuple").read()).isEqualTo(Map.of("x", List.of(1f), "y", List.of(2f)));
  }

  @Test
  void aChoiceThatIsMissingOrWrongListsTheTrees() {
    String trees = "cycled, empty, ntuple, names, refused, rntuple, a/b/deep";
    assertThatIllegalArgumentException()
        .isThrownBy(() -> wrap(null))
        .withMessageEndingWith("has 7 trees; choose one with --table: " + trees);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> wrap("histogram"))
        .withMessageEndingWith("has no tree 'histogram'; it has: " + trees);
  }

  @Test
  void anRnTupleIsRefusedByName() {
    assertThatThrownBy(() -> wrap("rntuple"))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining("rntuple is an RNTuple, and only a TTree can be read");
  }

  @Test
  void branchesKeepTheirNamesUnlessTwoShareOne() throws IOException {
    WrappedTree wrapped = wrap("names");
    var columns = wrapped.read();
    assertThat(String.join("|", columns.keySet()))
        .isEqualTo(
            "a.b|with space|p_{T}|a,b|größe|twice|twice_2|first/x|first/y|second/x|second/y");
    assertThat(columns).containsEntry("a,b", List.of(7)).containsEntry("second/x", List.of(3.0));
    assertThat(wrapped.result().notes()).singleElement().asString().contains("twice_2");
  }

  @Test
  void namesThatDifferOnlyByCaseAreKeptWithANote() throws IOException {
    var wrapped = WrappedTree.of(folder, published("uproot-sample-6.20.04-zlib.root"), null);
    assertThat(wrapped.read()).containsKeys("ab", "Ab");
    assertThat(wrapped.result().notes()).singleElement().asString().contains("ab and Ab");
  }

  @Test
  void aBranchThatCannotBeReadIsNamedWithItsCauseUnlessItIsLeftOut() throws IOException {
    assertThatThrownBy(() -> wrap("refused"))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining("object (unsupported type: TVector2)")
        .hasMessageContaining("arrays (its leaf y follows one whose size varies")
        .hasMessageContaining("late (the branch has 1 entries, and its tree 2)")
        .hasMessageContaining("--columns");
    assertThat(wrap("refused", "good").read()).isEqualTo(Map.of("good", List.of(1, 1)));
    assertThat(wrap("refused", "!object", "!*a*").read()).containsOnlyKeys("good");
    assertThat(wrap("refused", "!object", "*o*").read()).containsOnlyKeys("good");
    assertThatThrownBy(() -> wrap("refused", "good", "!*")).hasMessageContaining("every column");
  }

  @Test
  void stringsThatAreNotUtf8AreKeptAsBytes() throws IOException {
    String file = new String(sample("stored.root"), ISO_8859_1);
    byte[] latin = file.replace("\4tttt", "\4tétt").getBytes(ISO_8859_1);
    WrappedTree wrapped = WrappedTree.of(folder, latin, "without_offsets", "text");
    assertThat(wrapped.read().get("text")).last().isEqualTo("tétt".getBytes(ISO_8859_1));
    assertThat(wrapped.result().notes()).singleElement().asString().contains("not all UTF-8");
  }

  @Test
  void leavesKeepTheirWidthSignAndShape() throws IOException {
    var wrapped = WrappedTree.of(folder, sample("leaves.root"), "plain", "small", "text", "tail");
    try (InlayFile file = InlayFile.open(wrapped.sidecar())) {
      assertThat(file.schema().messageType().toString())
          .isEqualToIgnoringWhitespace(
              """
              message schema {
                required int32 small (INTEGER(8,false));
                required binary text (STRING);
                required group tail {
                  required int32 k;
                  required group v (LIST) { repeated group list { required float element; } }
                }
              }""");
    }
  }
}
