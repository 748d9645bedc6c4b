package dev.inlay.pages.cascade;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.EncodingTree;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Payload;
import dev.inlay.pages.internal.ByteOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Encodes one chunk for the built-in decoder: a cascade each for a page's levels and values. */
final class CascadeEncoder implements ChunkEncoder {
  // The flags in the head's first byte.
  private static final int HAS_SYMBOLS = 1;
  private static final int HAS_DICTIONARY = 2;
  private static final int DICTIONARY_IS_COMPLETE = 4;

  private final ColumnType type;
  private final BuiltInEncoding encoding;
  private final Search search;
  private final PageStream<Numbers> repetition;
  private final PageStream<Numbers> definition;
  private final PageStream<PresentValues> direct;
  private final @Nullable SharedSymbols symbols;
  private final Recurrence recurrence = new Recurrence();
  private @Nullable SharedDictionary dictionary;
  private boolean isSecondPass;
  private boolean trained;

  // For display: how many values each cascade stored, and the cascades of the levels and the head.
  private final Map<EncodingTree, Long> usage = new LinkedHashMap<>();
  private final Map<String, EncodingTree> parts = new LinkedHashMap<>();
  private double nanos;
  private long slots;

  CascadeEncoder(
      ColumnType type, BuiltInEncoding encoding, Search search, List<ColumnVector> samplePages) {
    this.search = search;
    repetition = levelStream(search);
    definition = levelStream(search);
    this.type = type;
    this.encoding = encoding;
    List<PresentValues> samples =
        samplePages.stream().map(PresentValues::of).filter(values -> values.count() > 0).toList();
    SharedSymbols shared =
        PresentValues.isText(type.physical())
            ? new SharedSymbols(search, samples.stream().map(Texts.class::cast).toList())
            : null;
    symbols = shared;
    direct =
        new PageStream<>(
            search.goal(),
            encoding.plan(type),
            (values, plan) -> search.encode(values, plan, shared));
    train(samples);
  }

  private static PageStream<Numbers> levelStream(Search search) {
    return new PageStream<>(
        search.goal(), Plan.NONE, (levels, plan) -> search.encode(levels, plan, null));
  }

  /** Decides on a dictionary. If the samples are all null, the first page with values decides. */
  private void train(List<PresentValues> samples) {
    trained = !samples.isEmpty();
    if (trained && isSecondPass) {
      dictionary = SharedDictionary.large(search, samples.get(0));
    } else if (trained && encoding == BuiltInEncoding.DICTIONARY) {
      dictionary = SharedDictionary.forced(search, samples);
    } else if (trained && encoding.choosesDictionary() && type.physical() != PhysicalType.BOOLEAN) {
      dictionary = SharedDictionary.ifCheaper(search, samples, symbols, direct);
    }
  }

  @Override
  public Payload encodePage(ColumnVector page) {
    var nodes = new ArrayList<Node>();
    addLevels(nodes, "repetition", repetition, page.repetitionLevels(), page.size());
    addLevels(nodes, "definition", definition, page.definitionLevels(), page.size());
    if (page.nullCount() < page.size()) {
      Node values = encodeValues(PresentValues.of(page));
      usage.merge(values.tree("values"), (long) page.size() - page.nullCount(), Long::sum);
      nodes.add(values);
    }
    var out = new ByteOutput();
    var sectionEnds = new ArrayList<Integer>();
    for (Node node : nodes) {
      node.write(out, sectionEnds);
      nanos += search.cost(node).nanos();
    }
    slots += page.size();
    return payload(out, sectionEnds);
  }

  private void addLevels(
      List<Node> nodes,
      String role,
      PageStream<Numbers> stream,
      byte @Nullable [] levels,
      int count) {
    if (levels != null) {
      Node node = stream.encode(Numbers.ofLevels(levels, count));
      parts.putIfAbsent(role, node.tree(role));
      nodes.add(node);
    }
  }

  private Node encodeValues(PresentValues values) {
    if (!trained) {
      train(List.of(values));
    }
    Node node = dictionary == null ? null : dictionary.encode(values);
    if (node == null) {
      node = direct.encode(values);
      if (mayGrowDictionary()) {
        recurrence.add(values, search.cost(node).bytes());
      }
    }
    if (symbols != null) {
      symbols.use(node);
      symbols.endTraining();
    }
    return node;
  }

  @Override
  public Payload finishHead() {
    HeadPart table = symbols == null ? null : symbols.stored();
    HeadPart entries = dictionary == null ? null : dictionary.stored();
    var out = new ByteOutput();
    out.writeByte(
        (table == null ? 0 : HAS_SYMBOLS)
            | (entries == null ? 0 : HAS_DICTIONARY)
            | (dictionary != null && dictionary.isComplete() ? DICTIONARY_IS_COMPLETE : 0));
    var sectionEnds = new ArrayList<Integer>();
    write(out, sectionEnds, "symbols", table);
    write(out, sectionEnds, "entries", entries);
    return payload(out, sectionEnds);
  }

  private boolean mayGrowDictionary() {
    return !isSecondPass
        && (encoding.choosesDictionary() || encoding == BuiltInEncoding.DICTIONARY);
  }

  @Override
  public @Nullable ChunkEncoder secondPass() {
    if (!recurrence.wouldPay(
        SharedDictionary.MAX_LARGE_ENTRIES, SharedDictionary.MAX_LARGE_BYTES)) {
      return null;
    }
    var again = new CascadeEncoder(type, encoding, search, List.of());
    again.isSecondPass = true;
    return again;
  }

  private void write(
      ByteOutput out, List<Integer> sectionEnds, String role, @Nullable HeadPart part) {
    if (part != null) {
      part.node().write(out.writeVarint(part.count()), sectionEnds);
      parts.put(role, part.node().tree(role));
    }
  }

  private static Payload payload(ByteOutput out, List<Integer> sectionEnds) {
    return new Payload(out.toArray(), sectionEnds.stream().mapToInt(Integer::intValue).toArray());
  }

  /** The cascade that stored the most values, with the head's parts and the levels beneath it. */
  @Override
  public EncodingTree tree() {
    EncodingTree values =
        usage.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(EncodingTree.of("no-values"));
    var children = new ArrayList<>(values.children());
    for (String role : List.of("entries", "symbols", "repetition", "definition")) {
      EncodingTree part = parts.get(role);
      if (part != null && children.stream().noneMatch(child -> child.role().equals(role))) {
        children.add(part);
      }
    }
    return new EncodingTree(values.role(), values.name(), children);
  }

  @Override
  public double decodeNanosPerValue() {
    return nanos / Math.max(1, slots);
  }
}
