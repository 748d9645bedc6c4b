package dev.inlay.tables.convert;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.convert.Receipt.Entry;
import dev.inlay.tables.convert.Receipt.Source;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** Converts one file to the output of the same name. */
record MirrorStep(MirroredFolders folders, Receipts receipts, boolean force) implements TaskStep {
  @Override
  public void run(
      TreeTask task,
      List<Member> inputs,
      FileConverter converter,
      TreeListener listener,
      DoubleConsumer progress)
      throws IOException {
    Location input = inputs.get(0).location().pinned();
    Location target = folders.outputRoot().resolve(task.output());
    converter.requireRecognized(input);
    String origin = receipts.origin(Map.of(input.name(), Receipts.stamp(input)));
    List<Entry> entries = new ArrayList<>();
    boolean exists = target.exists();
    if (exists) {
      target = target.pinned();
      Receipt receipt = receipts.read(task.output());
      String found = receipt.entries().isEmpty() ? "" : receipts.hashOf(target);
      if (receipt.entries().contains(new Entry(found, origin))) {
        if (receipt.kept() || !receipts.source(input).equals(receipt.source())) {
          receipts.write(task.output(), receipt.entries(), input);
        }
        listener.upToDate(target);
        return;
      }
      entries.addAll(receipt.entryFor(found));
      if (!force) {
        requireReplaceable(target, receipt, !entries.isEmpty(), input);
      }
    }
    folders.createAbove(task.output());
    try (Draft draft = Draft.create(target, exists)) {
      draft.asPrivateAs(List.of(input));
      ConvertedFile converted = converter.write(input, input.toString(), draft, progress);
      entries.add(new Entry(draft.hash(), origin));
      receipts.write(task.output(), entries, input);
      receipts.commit(draft);
      listener.converted(converted);
    }
  }

  private void requireReplaceable(
      Location target, Receipt receipt, boolean asWritten, Location input) throws IOException {
    Source source = receipts.trustedSource(receipt);
    Location earlier = source == null ? input : Receipts.locate(source, folders.inputRoot());
    String objection;
    if (!asWritten && (receipt.entries().isEmpty() || opens(target))) {
      objection = "exists, and is not what convert last wrote";
    } else if (receipt.kept()) {
      objection = "was kept when an earlier input of this name was gone";
    } else if (earlier == null
        || (earlier.exists() && !earlier.identity().equals(input.identity()))) {
      objection = "holds the rows of another input" + (earlier == null ? "" : ", " + earlier);
    } else {
      return;
    }
    throw new IOException(target + " " + objection + "; pass --force to replace it");
  }

  /** An output of ours that no longer opens is damage to repair, not somebody's data. */
  static boolean opens(Location file) throws IOException {
    try {
      file.open(ReadOptions.DEFAULT).close();
      return true;
    } catch (CorruptDataException damaged) {
      return false;
    }
  }
}
