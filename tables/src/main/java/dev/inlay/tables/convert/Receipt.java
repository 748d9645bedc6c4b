package dev.inlay.tables.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The record of one output. It is written before the output appears, and keeps an entry for the
 * output being replaced, so it is true whenever the process is killed. Its lines are:
 *
 * <pre>
 * OUTPUT ORIGIN             one for each entry
 * input TREE STORE PATH     optional; the path is URL-encoded
 * joins NAME STAMP          for a merged output, one for each input; the source is then their folder
 * kept                      optional
 * </pre>
 *
 * @param entries empty if the output has no receipt
 * @param joined the content stamp of each input that was merged, by its name
 * @param kept whether the user has chosen to keep the output although its input is gone
 */
record Receipt(
    List<Entry> entries, @Nullable Source source, Map<String, String> joined, boolean kept) {
  /** The hashes of a file that was written, and of its input and options together. */
  record Entry(String output, String origin) {}

  /** The input's absolute path, with stamps of the output tree and of the input's file system. */
  record Source(String tree, String store, String path) {}

  static Receipt parse(String text) {
    List<Entry> entries = new ArrayList<>();
    Source source = null;
    Map<String, String> joined = new LinkedHashMap<>();
    boolean kept = false;
    for (String line : text.lines().toList()) {
      String[] words = line.split(" ", -1);
      if (words.length == 2) {
        entries.add(new Entry(words[0], words[1]));
      } else if (words.length == 4 && words[0].equals("input")) {
        source = new Source(words[1], words[2], URLDecoder.decode(words[3], UTF_8));
      } else if (words.length == 3 && words[0].equals("joins")) {
        joined.put(URLDecoder.decode(words[1], UTF_8), words[2]);
      }
      kept |= line.equals("kept");
    }
    return new Receipt(entries, source, joined, kept);
  }

  String text() {
    StringBuilder text = new StringBuilder();
    entries.forEach(entry -> text.append(entry.output() + " " + entry.origin() + "\n"));
    if (source != null) {
      String path = URLEncoder.encode(source.path(), UTF_8);
      text.append(String.join(" ", "input", source.tree(), source.store(), path) + "\n");
    }
    joined.forEach(
        (name, stamp) ->
            text.append("joins " + URLEncoder.encode(name, UTF_8) + " " + stamp + "\n"));
    return text.append(kept ? "kept\n" : "").toString();
  }

  /** The same receipt with this entry alone. */
  Receipt with(Entry entry) {
    return new Receipt(List.of(entry), source, joined, kept);
  }

  /** The entry for an output with this hash, or none. */
  List<Entry> entryFor(String outputHash) {
    return entries.stream().filter(entry -> entry.output().equals(outputHash)).limit(1).toList();
  }
}
