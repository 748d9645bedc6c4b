package dev.inlay.importers.root;

import static java.util.Collections.nCopies;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What src/test/cpp/samples.C puts in each entry. */
final class SampleValues {
  private SampleValues() {}

  static List<Object> each(int count, IntFunction<Object> value) {
    return IntStream.range(0, count).mapToObj(value).toList();
  }

  static Map<String, IntFunction<Object>> leaves() {
    Map<String, IntFunction<Object>> leaves = new LinkedHashMap<>();
    leaves.put("n", i -> i % 4);
    leaves.put("small", i -> (long) (i % 3));
    leaves.put("counted", i -> each(i % 4, j -> i + j / 4f));
    leaves.put("pairs", i -> each(i % 4, j -> List.of(i + j / 4f, (float) -j)));
    leaves.put("longs", i -> each(i % 3, j -> 10_000_000_000L * i + j));
    leaves.put("matrix", i -> each(2, j -> each(3, k -> 3 * j + k - i)));
    leaves.put("word", i -> -5_000_000_000L * i);
    leaves.put("text", i -> letters(i, i % 100 == 99 ? 300 : i % 5));
    leaves.put("list.d", i -> i / 4.0);
    leaves.put("list.i", i -> List.of(i, -i));
    leaves.put("list.s", i -> 65535L - i);
    leaves.put("list.b", i -> i % 3 == 0);
    leaves.put("tail.k", i -> i % 5);
    leaves.put("tail.v", i -> each(i % 5, j -> i + j / 4f));
    leaves.put("doubles", i -> each(i % 4, j -> i + j / 4.0));
    return leaves;
  }

  /** All but the members whose values ROOT rounds or makes up. */
  static Map<String, IntFunction<Object>> objects() {
    Map<String, IntFunction<Object>> leaves = new LinkedHashMap<>();
    leaves.put("id", i -> i);
    leaves.put("good", i -> i % 2 == 1);
    leaves.put("grid[2][3]", i -> each(2, j -> each(3, k -> 250L + 3L * j + k - i % 7)));
    leaves.put("n", i -> i % 4);
    leaves.put("samples", i -> each(i % 4, j -> i + j / 4.0));
    for (String name : List.of("name", "note", "string", "tstring")) {
      leaves.put(name, i -> letters(i, i % 4));
    }
    leaves.put("weights", i -> each(i % 4, j -> i + j / 4f));
    leaves.put("groups", i -> each(i % 4, j -> nCopies(j, -i)));
    for (String name : List.of("plain", "single", "scaled")) {
      leaves.put(name, i -> i / 4.0);
    }
    for (String name : List.of("brief", "half")) {
      leaves.put(name, i -> -i / 2f);
    }
    leaves.put("halves", i -> List.of(i / 64f, -i / 64f));
    leaves.put("vertex.x", i -> i + 0.5);
    leaves.put("vertex.y", i -> i - 0.5);
    leaves.put("hits.energy", i -> each(i % 4, j -> i + j / 4f));
    leaves.put("hits.cell[2]", i -> each(i % 4, j -> List.of(i, j)));
    for (String name : List.of("hits.label", "hits.tag", "strings")) {
      leaves.put(name, i -> each(i % 4, "x"::repeat));
    }
    leaves.put("hits.digits", i -> each(i % 4, j -> nCopies(j, i)));
    leaves.put("nested", i -> each(i % 4, j -> nCopies(j, (float) i)));
    leaves.put("flags", i -> each(i % 4, j -> (i + j) % 2 == 1));
    leaves.put("set", i -> each(i % 4, j -> i + j));
    leaves.put("rvec", i -> each(i % 4, j -> BigInteger.valueOf((long) i + j)));
    leaves.put("clones.fBits", i -> each(i % 4, j -> j == 1 ? 0x18L : 0L));
    leaves.put("clones.fX", i -> each(i % 4, j -> (double) i));
    leaves.put("clones.fY", i -> each(i % 4, j -> (double) j));
    return leaves;
  }

  private static String letters(int entry, int count) {
    return Character.toString('a' + entry % 26).repeat(count);
  }
}
