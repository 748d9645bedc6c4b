package dev.inlay.cli.federate;

import dev.inlay.cli.Text;
import dev.inlay.federation.DelegationPlan;
import dev.inlay.federation.DelegationPlan.Amount;
import dev.inlay.federation.DelegationPlan.Move;
import dev.inlay.federation.DelegationPlan.Task;
import java.util.ArrayList;
import java.util.List;

/** A delegation plan in words. */
final class PlanText {
  private PlanText() {}

  /** Each task with its SQL, and the move of its rows. */
  static List<String> explanation(DelegationPlan plan) {
    List<String> lines = pulling(plan);
    for (int i = 0; i < plan.tasks().size(); i++) {
      Task task = plan.tasks().get(i);
      lines.add("task " + task.number() + " on " + task.site());
      task.sql().lines().forEach(line -> lines.add("  " + line));
      if (i < plan.moves().size()) {
        Move move = plan.moves().get(i);
        lines.add("  -> " + way(move) + ": about " + amount(move.estimated()));
      }
    }
    return lines;
  }

  /** What each move of a finished run has carried. */
  static List<String> report(DelegationPlan plan) {
    List<String> lines = pulling(plan);
    for (Move move : plan.moves()) {
      if (move.real() != null) {
        lines.add(
            "task %s on %s -> %s: %s (estimated %s)"
                .formatted(
                    move.from().number(),
                    move.from().site(),
                    way(move),
                    amount(move.real()),
                    Text.size(move.estimated().bytes())));
      }
    }
    return lines;
  }

  private static List<String> pulling(DelegationPlan plan) {
    var lines = new ArrayList<String>();
    if (plan.whyPulled() != null) {
      lines.add("the servers only filter their tables, because " + plan.whyPulled());
    }
    return lines;
  }

  private static String way(Move move) {
    String route =
        switch (move.route()) {
          case LINK -> "directly through the foreign server " + move.foreignServer();
          case RECEIVED -> "received over JDBC";
          case LOADED -> "by bulk load";
          case CARRIED -> "carried by Inlay as no link can be used";
        };
    return move.to() + ", " + route + ", " + (move.pipelined() ? "pipelined" : "materialized");
  }

  private static String amount(Amount amount) {
    return Text.count(amount.rows(), "row") + ", " + Text.size(amount.bytes());
  }
}
