package dev.inlay.pages.cascade;

import dev.inlay.pages.EncodingTree;
import dev.inlay.pages.Goal;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.Cost;
import dev.inlay.pages.internal.PayloadCompression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One encoded step of a cascade: a header, then its children, then a body. The scheme that makes it
 * fills it in that order.
 */
final class Node {
  /** A body this long ends a section, so that Zstandard codes it apart from what follows. */
  private static final int SECTION_BYTES = 200;

  private static final double PARSE_NANOS = 150;

  final Kind kind;
  final ByteOutput header = new ByteOutput();

  /** How to encode similar values without searching again. Set by {@link Planner}. */
  Plan plan = Plan.NONE;

  private final List<Child> children = new ArrayList<>();
  private String label;
  private byte[] body = {};
  private @Nullable Supplier<byte[]> laterBody;
  private int parts = 1;
  private final double nanos;
  private Cost shared = Cost.ZERO;
  private @Nullable Cost bodyCost;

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

  /** Sets a body that Zstandard cannot shrink, and that is made only if the node is written. */
  Node laterBody(double size, Supplier<byte[]> maker) {
    laterBody = maker;
    bodyCost = new Cost(size, 0);
    return this;
  }

  /** Charges this node for its share of something that the head stores. */
  void addCost(Cost share) {
    shared = shared.plus(share);
  }

  Node label(String name) {
    label = name;
    return this;
  }

  /** This step's and its children's, with the effect of Zstandard on each. A node has one goal. */
  Cost cost(Goal goal) {
    if (bodyCost == null) {
      bodyCost = Cost.ZERO;
      for (int part = 0; part < parts; part++) {
        bodyCost =
            bodyCost.plus(
                PayloadCompression.cost(
                    body, part * (body.length / parts), body.length / parts, goal));
      }
    }
    Cost total = new Cost(header.size(), nanos + PARSE_NANOS).plus(shared).plus(bodyCost);
    for (Child child : children) {
      total = total.plus(child.node.cost(goal));
    }
    return total;
  }

  void write(ByteOutput out, List<Integer> sectionEnds) {
    if (laterBody != null) {
      body = laterBody.get();
      laterBody = null;
    }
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
