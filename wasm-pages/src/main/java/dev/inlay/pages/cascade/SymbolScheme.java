package dev.inlay.pages.cascade;

import dev.inlay.pages.internal.ByteOutput;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings as codes into a trained table of symbols. Any string decodes without its neighbours. */
enum SymbolScheme implements Scheme<Texts> {
  /** 255 symbols of up to 8 bytes, one-byte codes, and an escape before any other byte. */
  FSST(255, 8, 24 << 10, 5, 4 << 10),
  /** 4,096 symbols of up to 15 bytes, every single byte among them, and 12-bit codes. */
  SUBSTRINGS(4096, 15, 1 << 20, 10, 192 << 10);

  private static final int ESCAPE = 255;

  // The node's flags: the table is the head's; the codes go through a cascade.
  private static final int SHARED = 1;
  private static final int CODED = 2;

  // About the least that each format makes of real text. Training is too dear to try in vain.
  private static final double BEST_FSST_RATIO = 0.33;
  private static final double BEST_SUBSTRINGS_RATIO = 0.14;

  final int maxSymbols;
  final int maxLength;
  final int sampleBytes;
  final int rounds;
  private final int minBytes;

  SymbolScheme(int maxSymbols, int maxLength, int sampleBytes, int rounds, int minBytes) {
    this.maxSymbols = maxSymbols;
    this.maxLength = maxLength;
    this.sampleBytes = sampleBytes;
    this.rounds = rounds;
    this.minBytes = minBytes;
  }

  boolean escapes() {
    return this == FSST;
  }

  /** How training ranks a symbol, or a pair of them joined, that the sample used so often. */
  long gain(int uses, int length, boolean pair, boolean lastRound) {
    if (uses < (escapes() && !pair ? 1 : 3)) {
      return 0;
    }
    // A byte without a symbol costs two, and joining a pair saves just one code.
    int weight = length == 1 ? 4 : length;
    return escapes() ? (long) uses * weight : (long) uses * (pair ? (lastRound ? 2 : 3) : 4);
  }

  @Override
  public boolean isPromising(Texts texts, Planner planner) {
    SharedSymbols shared = planner.symbols();
    return planner.mayCascade(this, texts)
        && planner.couldWin(
            texts.byteCount() * (escapes() ? BEST_FSST_RATIO : BEST_SUBSTRINGS_RATIO))
        && !planner.isBeneath(FSST)
        && !planner.isBeneath(SUBSTRINGS)
        && (shared == null ? texts.byteCount() >= minBytes : shared.offers(this, minBytes));
  }

  @Override
  public @Nullable Node encode(Texts texts, Planner planner) {
    SharedSymbols shared = planner.symbols();
    SymbolTable table =
        shared == null ? SymbolTrainer.train(List.of(texts), this) : shared.table(this, texts);
    if (table == null) {
      return null;
    }
    short[] tokens = new short[texts.byteCount()];
    long[] sizes = new long[texts.count()];
    int count = 0;
    for (int i = 0; i < sizes.length; i++) {
      int first = count;
      count = table.tokenize(texts.bytes, texts.offsets[i], texts.offsets[i + 1], tokens, first);
      sizes[i] = (long) count - first;
      for (int token = first; escapes() && token < count; token++) {
        sizes[i] += tokens[token] >= SymbolTable.LITERAL ? 1 : 0;
      }
    }
    byte[] body = escapes() ? escape(tokens, count) : packTwelveBits(tokens, count);
    boolean coded = !escapes() && planner.isForSize() && count > 0;
    Node node =
        texts.newNode(
            escapes() ? Kind.TEXT_FSST : Kind.TEXT_SUBSTRINGS,
            escapes() ? 6.0 * sizes.length + 1.8 * count : 1.0 * sizes.length + 1.5 * count);
    node.header
        .writeVarint(body.length)
        .writeByte((shared == null ? 0 : SHARED) | (coded ? CODED : 0));
    for (int i = 1; i < sizes.length; i++) {
      sizes[i] += sizes[i - 1];
    }
    Node ends = planner.ends(sizes);
    if (shared == null) {
      node.countedChild("symbols", table.symbols.count(), planner.child(table.symbols));
    } else {
      node.addCost(shared.costShare(this, texts));
    }
    node.child("ends", ends);
    if (!coded) {
      return node.body(body, 1);
    }
    long[] codes = new long[count];
    Arrays.setAll(codes, token -> tokens[token]);
    return node.child("codes", planner.child(Numbers.narrow(codes), DictionaryScheme.BY_USE));
  }

  private static byte[] escape(short[] tokens, int count) {
    var out = new ByteOutput(count);
    for (int i = 0; i < count; i++) {
      if (tokens[i] >= SymbolTable.LITERAL) {
        out.writeByte(ESCAPE);
      }
      out.writeByte(tokens[i]);
    }
    return out.toArray();
  }

  private static byte[] packTwelveBits(short[] tokens, int count) {
    byte[] packed = new byte[count + (count + 1) / 2];
    for (int i = 0; i < count; i++) {
      int at = i + i / 2;
      int bits = tokens[i] << (i % 2 * 4);
      packed[at] |= (byte) bits;
      packed[at + 1] = (byte) (bits >> Byte.SIZE);
    }
    return packed;
  }
}
