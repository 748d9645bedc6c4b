package dev.inlay.pages.cascade;

import dev.inlay.pages.chunk.EncodingTree;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.Compression;
import java.util.ArrayList;
import java.util.List;

/**
 * One encoded step of a cascade: a header, then its children, then a body. The scheme that makes it
 * fills it in that order.
 */
final class Node {
  /** A body this long ends a section, so that Zstandard codes it apart from what follows. */
  private static final int SECTION_BYTES = 200;

  final Kind kind;
  final ByteOutput header = new ByteOutput();

  /** How to encode similar values without searching again. Set by {@link Planner}. */
  Plan plan = Plan.NONE;

  private final List<Child> children = new ArrayList<>();
  private String label;
  private byte[] body = {};
  private int parts = 1;
  private final double nanos;
  private double sharedCost;
  private double bodyCost = Double.NaN;

  /** {@code lead} is what comes just before the child, such as its number of entries. */
  private record Child(String role, byte[] lead, Node node) {}

  /** Takes the estimated time that this step alone takes to decode. */
  Node(Kind kind, double nanos) {
    this.kind = kind;
    this.label = kind.label;
    this.nanos = nanos;
    header.writeByte(kind.id);
  }

  Node child(String role, Node child) {
    children.add(new Child(role, new byte[0], child));
    return this;
  }

  /** Adds a child that is preceded by its number of values. */
  Node countedChild(String role, int count, Node child) {
    children.add(new Child(role, new ByteOutput().writeVarint(count).toArray(), child));
    return this;
  }

  /** Sets the body, which consists of {@code parts} equal parts that compress best apart. */
  Node body(byte[] bytes, int parts) {
    this.body = bytes;
    this.parts = bytes.length / parts < SECTION_BYTES ? 1 : parts;
    return this;
  }

  /** Charges this node for its share of something that the head stores. */
  void addCost(double bytes) {
    sharedCost += bytes;
  }

  Node label(String name) {
    label = name;
    return this;
  }

  /** Bytes after any compression, plus the time to decode at its rate of exchange. */
  double cost() {
    if (Double.isNaN(bodyCost)) {
      bodyCost = 0;
      for (int part = 0; part < parts; part++) {
        bodyCost += Compression.cost(body, part * (body.length / parts), body.length / parts);
      }
    }
    double total =
        header.size() + sharedCost + bodyCost + (nanos + 30) * Compression.BYTES_PER_NANO;
    for (Child child : children) {
      total += child.lead.length + child.node.cost();
    }
    return total;
  }

  double nanos() {
    double total = nanos;
    for (Child child : children) {
      total += child.node.nanos();
    }
    return total;
  }

  void write(ByteOutput out, List<Integer> sectionEnds) {
    out.write(header.array(), 0, header.size());
    for (Child child : children) {
      out.write(child.lead);
      child.node.write(out, sectionEnds);
    }
    out.write(body);
    for (int part = parts - 1; body.length >= SECTION_BYTES && part >= 0; part--) {
      sectionEnds.add(out.size() - part * (body.length / parts));
    }
  }

  EncodingTree tree(String role) {
    return new EncodingTree(
        role, label, children.stream().map(child -> child.node.tree(child.role)).toList());
  }
}
