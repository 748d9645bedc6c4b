package dev.inlay.pages.cascade;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of a cascade: which scheme encodes the values, and the plans for what it passes on. */
record Plan(@Nullable Scheme<?> scheme, List<Plan> children) {
  /** Leaves every choice to a search. */
  static final Plan NONE = new Plan(null, List.of());

  /** Fixes the first step, and leaves the rest to a search. */
  static Plan of(Scheme<?> scheme) {
    return new Plan(scheme, List.of());
  }

  Plan child(int index) {
    return index < children.size() ? children.get(index) : NONE;
  }
}
