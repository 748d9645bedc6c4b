package dev.inlay.pages.faulty;

import static java.util.Map.entry;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.inlay.pages.sandbox.DecoderModule;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A decoder in WebAssembly text, put together from parts. Each export returns OK unless its part
 * returns first. In a part, {@code {field}} reads a field of the call and {@code {field=}} starts a
 * store to it, as in {@code ({slot_count=} {row_count})}.
 */
record Wat(String memory, String declarations, String open, String decode) {
  static final Wat EMPTY = new Wat("(memory (export \"memory\") 1)", "", "", "");

  /** Reports one slot and one value for each requested row. */
  static final String COUNTS = "({slot_count=} {row_count}) ({value_count=} {row_count})";

  private static final Pattern FIELD = Pattern.compile("\\{([a-z_.]+)(=?)}");
  private static final Map<String, Integer> OFFSETS =
      Map.ofEntries(
          entry("head", 16),
          entry("chunk_state.needed", 36),
          entry("page", 40),
          entry("page_state.size", 56),
          entry("page_state.needed", 60),
          entry("row_count", 88),
          entry("rows", 92),
          entry("repetition", 100),
          entry("definition", 112),
          entry("offsets", 124),
          entry("offsets.size", 128),
          entry("offsets.needed", 132),
          entry("values", 136),
          entry("values.size", 140),
          entry("values.needed", 144),
          entry("slot_count", 148),
          entry("value_count", 152));

  static Wat decoding(String decode) {
    return new Wat(EMPTY.memory, "", "", decode);
  }

  static Wat opening(String open) {
    return new Wat(EMPTY.memory, "", open, "");
  }

  static Wat declaring(String declarations) {
    return EMPTY.with(declarations);
  }

  Wat with(String more) {
    return new Wat(memory, declarations + more, open, decode);
  }

  Wat withExport(String name, String body) {
    return with(export(name, body));
  }

  Wat withMemory(String limits) {
    return new Wat("(memory (export \"memory\") " + limits + ")", declarations, open, decode);
  }

  /** Declarations come first, because imports must. */
  String text() {
    String text =
        String.join(
            "\n",
            "(module",
            declarations,
            memory,
            "(func (export \"inlay_abi_version\") (result i32) (i32.const 1))",
            export("inlay_open", open),
            export("inlay_decode", decode),
            ")");
    return FIELD
        .matcher(text)
        .replaceAll(
            field -> Matcher.quoteReplacement(access(field.group(1), field.group(2).isEmpty())));
  }

  DecoderModule module() {
    return compile(text());
  }

  static DecoderModule compile(String text) {
    return DecoderModule.of("faulty", Wat2Wasm.parse(text));
  }

  private static String export(String name, String body) {
    return "(func (export \"%s\") (param $call i32) (result i32) (local $at i32) %s (i32.const 0))"
        .formatted(name, body);
  }

  private static String access(String field, boolean load) {
    String operands = " offset=" + OFFSETS.get(field) + " (local.get $call)";
    return load ? "(i32.load" + operands + ")" : "i32.store" + operands;
  }
}
