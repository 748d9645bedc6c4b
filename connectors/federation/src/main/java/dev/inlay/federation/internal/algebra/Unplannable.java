package dev.inlay.federation.internal.algebra;

/** The query is valid, but has a part that the planner cannot move about with certainty. */
public final class Unplannable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unplannable(String part) {
    super(part, null, false, false);
  }
}
