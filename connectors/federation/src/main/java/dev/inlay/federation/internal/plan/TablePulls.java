package dev.inlay.federation.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.PlanReader;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.algebra.SourceTable;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import dev.inlay.federation.internal.algebra.Unplannable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Finds the rows and columns of servers' tables that a query can use, whatever it does with them. A
 * table that is read twice is pulled once, with what either reading uses.
 */
public final class TablePulls {
  /** The joins whose row starts with their left input's, which a filter above them can thin. */
  private static final Set<String> LEFT_FIRST =
      Set.of("INNER", "LEFT", "SEMI", "ANTI", "MARK", "SINGLE");

  /** The used columns of a table, and its used rows. */
  public record Pull(SourceScan scan, RelNode rows) {}

  private record Reading(List<Field> fields, List<RexNode> conjuncts) {}

  private final PlanReader reader;
  private final Network network;
  private final Map<SourceTable, List<Reading>> readings = new LinkedHashMap<>();

  public TablePulls(PlanReader reader, Network network) {
    this.reader = reader;
    this.network = network;
  }

  /** For a query whose plan DuckDB could not serialize. */
  public void addWhole(SourceTable table) {
    add(table, new Reading(table.fields(), List.of()));
  }

  public void addPlan(JsonNode plan) {
    visit(plan, List.of());
  }

  /** Visits an operator whose rows must pass some conditions, or else are of no use. */
  private void visit(JsonNode node, List<JsonNode> conditions) {
    try {
      RelNode known = reader.read(node);
      var tests = new ArrayList<RexNode>();
      for (JsonNode condition : conditions) {
        RexNode test = PlanReader.condition(condition, known);
        if (test != null) {
          tests.add(test);
        }
      }
      collect(Rewriting.pushFilters(Algebra.filter(known, tests)));
    } catch (Unplannable unknown) {
      SourceTable table = reader.tableOf(node);
      if (table != null) {
        addWhole(table);
      }
      String kind = PlanReader.kind(node);
      var inherited = new ArrayList<JsonNode>();
      if (kind.equals("FILTER")
          || kind.equals("CROSS_PRODUCT")
          || (kind.matches("(COMPARISON|ANY|DELIM)_JOIN")
              && LEFT_FIRST.contains(node.path("join_type").asText()))) {
        inherited.addAll(conditions);
      }
      if (kind.equals("FILTER")) {
        node.path("expressions").forEach(inherited::add);
      }
      for (int i = 0; i < node.path("children").size(); i++) {
        visit(node.path("children").path(i), i == 0 ? inherited : List.of());
      }
    }
  }

  private void collect(RelNode node) {
    if (node instanceof SourceScan scan) {
      add(scan.table(), new Reading(scan.fields(), List.of()));
    } else if (node instanceof Filter filter && filter.getInput() instanceof SourceScan scan) {
      List<RexNode> safe =
          Algebra.conjuncts(filter.getCondition()).stream()
              .filter(
                  test -> !Algebra.mayFail(test) && network.siteOf(scan).dialect().computes(test))
              .toList();
      add(scan.table(), new Reading(scan.fields(), safe));
    } else {
      node.getInputs().forEach(this::collect);
    }
  }

  private void add(SourceTable table, Reading reading) {
    if (!table.site().equals(network.lake().name())) {
      readings.computeIfAbsent(table, key -> new ArrayList<>()).add(reading);
    }
  }

  public List<Pull> pulls() {
    var pulls = new ArrayList<Pull>();
    readings.forEach(
        (table, uses) -> {
          List<Field> fields =
              uses.stream().flatMap(use -> use.fields.stream()).distinct().toList();
          SourceScan scan = reader.scan(table, fields);
          List<RexNode> row = Algebra.columns(scan, 0);
          var cases = new ArrayList<RexNode>();
          for (Reading use : uses) {
            cases.add(
                Algebra.substitute(
                    Algebra.and(use.conjuncts), at -> row.get(fields.indexOf(use.fields.get(at)))));
          }
          List<RexNode> tests =
              cases.stream().anyMatch(RexNode::isAlwaysTrue)
                  ? List.of()
                  : List.of(RexUtil.composeDisjunction(Algebra.REX, cases));
          pulls.add(new Pull(scan, Algebra.filter(scan, tests)));
        });
    return pulls;
  }
}
