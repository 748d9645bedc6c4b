package dev.inlay.pages.cascade;

import dev.inlay.pages.internal.ByteOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Trains a symbol table as the FSST paper does. Each round splits a sample with the current table,
 * counts the symbols and their neighbouring pairs, and keeps those that would cover the most text.
 */
final class SymbolTrainer {
  private static final int CODES = SymbolTable.LITERAL + 256;
  private static final int NO_SECOND = CODES;
  private static final int CODE_BITS = 13;

  /** Long strings are sampled in pieces of this size. */
  private static final int PIECE = 512;

  private static final int LEAST_SAMPLE = 32 << 10;

  private final Texts sample;
  private final SymbolScheme format;

  private SymbolTrainer(Texts sample, SymbolScheme format) {
    this.sample = sample;
    this.format = format;
  }

  static SymbolTable train(List<Texts> pages, SymbolScheme format) {
    Texts whole = sample(pages, format.sampleBytes);
    var table = new SymbolTable(new Texts(new byte[0], new int[1], 0));
    for (int round = format.rounds; round > 0; round--) {
      // The early rounds find only the commonest symbols, which a part of the sample shows too.
      int size = Math.max(LEAST_SAMPLE, whole.byteCount() >> ((round - 1) / 2));
      Texts part = size >= whole.byteCount() ? whole : sample(List.of(whole), size);
      table = new SymbolTable(new SymbolTrainer(part, format).improve(table, round == 1));
    }
    return table;
  }

  /** Pieces of strings, evenly spread over the pages. */
  private static Texts sample(List<Texts> pages, int size) {
    long total = pages.stream().mapToLong(Texts::byteCount).sum();
    var bytes = new ByteOutput();
    var ends = new ArrayList<>(List.of(0));
    long seen = 0;
    for (Texts page : pages) {
      for (int i = 0; i < page.count(); i++) {
        for (int at = page.offsets[i]; at < page.offsets[i + 1]; at += PIECE) {
          int length = Math.min(PIECE, page.offsets[i + 1] - at);
          if (bytes.size() * total <= seen * size) {
            ends.add(bytes.write(page.bytes, at, length).size());
          }
          seen += length;
        }
      }
    }
    return new Texts(bytes.array(), ends.stream().mapToInt(Integer::intValue).toArray(), 0);
  }

  private Texts improve(SymbolTable table, boolean last) {
    long[] ranked = rank(table, last);
    var chosen = new Dictionary(sample);
    for (int value = 0; !format.escapes() && value < 256; value++) {
      add(chosen, new byte[] {(byte) value});
    }
    for (int i = ranked.length - 1; i >= 0 && chosen.size() < format.maxSymbols; i--) {
      var symbol = new ByteOutput();
      append(symbol, table, (int) (ranked[i] >> CODE_BITS) & ((1 << CODE_BITS) - 1));
      append(symbol, table, (int) ranked[i] & ((1 << CODE_BITS) - 1));
      add(chosen, symbol.toArray());
    }
    if (chosen.size() == 0) {
      add(chosen, new byte[1]);
    }
    return (Texts) chosen.sorted().entries();
  }

  /** The candidates as (gain, first code, second code), in ascending order of gain. */
  private long[] rank(SymbolTable table, boolean last) {
    int[] seen = new int[2 * sample.byteCount()];
    int count = 0;
    short[] tokens = new short[PIECE];
    for (int i = 0; i < sample.count(); i++) {
      int length =
          table.tokenize(sample.bytes, sample.offsets[i], sample.offsets[i + 1], tokens, 0);
      for (int t = 0; t < length; t++) {
        seen[count++] = (tokens[t] << CODE_BITS) | NO_SECOND;
        if (t > 0 && length(table, tokens[t - 1]) + length(table, tokens[t]) <= format.maxLength) {
          seen[count++] = (tokens[t - 1] << CODE_BITS) | tokens[t];
        }
      }
    }
    sortCandidates(seen, count);
    long[] ranked = new long[count];
    int candidates = 0;
    for (int from = 0, to = 0; from < count; from = to) {
      while (to < count && seen[to] == seen[from]) {
        to++;
      }
      int second = seen[from] & ((1 << CODE_BITS) - 1);
      long gain =
          format.gain(
              to - from,
              length(table, seen[from] >> CODE_BITS) + length(table, second),
              second != NO_SECOND,
              last);
      if (gain > 0) {
        ranked[candidates++] = (gain << (2 * CODE_BITS)) | seen[from];
      }
    }
    Arrays.sort(ranked, 0, candidates);
    return Arrays.copyOf(ranked, candidates);
  }

  /** A counting sort on each of the two codes, several times as fast here as a general sort. */
  private static void sortCandidates(int[] candidates, int count) {
    int[] spare = new int[count];
    sortByCode(candidates, spare, count, 0);
    sortByCode(spare, candidates, count, CODE_BITS);
  }

  private static void sortByCode(int[] from, int[] to, int count, int shift) {
    int mask = (1 << CODE_BITS) - 1;
    int[] starts = new int[CODES + 2];
    for (int i = 0; i < count; i++) {
      starts[((from[i] >> shift) & mask) + 1]++;
    }
    for (int code = 1; code < starts.length; code++) {
      starts[code] += starts[code - 1];
    }
    for (int i = 0; i < count; i++) {
      to[starts[(from[i] >> shift) & mask]++] = from[i];
    }
  }

  private static int length(SymbolTable table, int code) {
    return code == NO_SECOND ? 0 : code >= SymbolTable.LITERAL ? 1 : table.symbols.length(code);
  }

  private static void append(ByteOutput symbol, SymbolTable table, int code) {
    if (code < SymbolTable.LITERAL) {
      symbol.write(table.symbols.bytes, table.symbols.offsets[code], table.symbols.length(code));
    } else if (code != NO_SECOND) {
      symbol.writeByte(code - SymbolTable.LITERAL);
    }
  }

  private static void add(Dictionary chosen, byte[] symbol) {
    chosen.add(
        new Texts(symbol, new int[] {0, symbol.length}, 0), Integer.MAX_VALUE, Integer.MAX_VALUE);
  }
}
