package dev.inlay.tables.convert;

import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Verifier;
import dev.inlay.tables.Table;
import dev.inlay.tables.convert.Receipt.Entry;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.internal.rewrite.ScratchFile;
import dev.inlay.tables.internal.rewrite.TableRows;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Replaces one file by its conversion, in one step, once that has been read back and found to hold
 * the same rows.
 *
 * @param receipts null for a file on its own, beside which nothing else is written
 */
record InPlaceStep(@Nullable Receipts receipts) implements TaskStep {
  @Override
  public void run(
      TreeTask task,
      List<Member> inputs,
      FileConverter converter,
      TreeListener listener,
      DoubleConsumer progress)
      throws IOException {
    var state = new InputState(inputs.get(0).location().pinned());
    Location file = state.file();
    // The folder may also be the output of a conversion, whose receipts must stay its own.
    String key = "/in place/" + task.output();
    if (receipts != null && isDone(receipts, key, file)) {
      listener.upToDate(file);
      return;
    }
    if (FileWrapper.originalOf(file).isPresent()) {
      throw new IOException(
          file
              + " was left as it is: it wraps a foreign file, whose bytes a conversion leaves out; convert it to another path");
    }
    try (var scratch = new ScratchFile("the replacement of " + file);
        var trial = new Draft(file, scratch)) {
      ConvertedFile converted =
          converter.write(file, file.toString(), trial, share -> progress.accept(share / 2));
      if (trial.size() == state.size() && trial.hash().equals(Hashes.of(file))) {
        record(key, trial, file);
        listener.upToDate(file);
        return;
      }
      verify(scratch, file, converter);
      try (Draft draft = Draft.create(file, true)) {
        draft.fill(scratch.newStream());
        record(key, draft, file);
        state.requireUnchanged();
        if (receipts == null) {
          draft.commit();
        } else {
          receipts.commit(draft);
        }
      }
      listener.converted(converted);
    }
  }

  private static boolean isDone(Receipts receipts, String key, Location file) throws IOException {
    List<Entry> entries = receipts.read(key).entries();
    return !entries.isEmpty()
        && entries.contains(new Entry(receipts.hashOf(file), receipts.origin(Map.of())));
  }

  private void record(String key, Draft result, Location file) throws IOException {
    if (receipts != null) {
      receipts.write(key, List.of(new Entry(result.hash(), receipts.origin(Map.of()))), file);
    }
  }

  private static void verify(ScratchFile scratch, Location file, FileConverter converter)
      throws IOException {
    try (InlayFile before = file.open(converter.reading());
        InlayFile after =
            InlayFile.open(scratch, converter.reading().withPolicy(DecoderPolicy.any()))) {
      List<String> problems = new ArrayList<>(Verifier.verify(after).problems());
      if (converter.sortBy().isEmpty()) {
        problems.addAll(Verifier.compare(after, before).problems());
      } else if (!fingerprint(file, after).equals(fingerprint(file, before))) {
        problems.add("its replacement has other rows");
      }
      if (!problems.isEmpty()) {
        throw new IOException(file + " was left as it is: " + problems.get(0));
      }
    }
  }

  private static BigInteger fingerprint(Location name, InlayFile file) throws IOException {
    return new TableRows(Table.of(name, file), List.of(), 0).fingerprint(Hashes.newDigest());
  }
}
