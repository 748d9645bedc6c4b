package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import dev.inlay.federation.internal.plan.Placement.Placed;
import dev.inlay.federation.internal.plan.Sizes.Size;
import dev.inlay.federation.internal.site.ForeignLink;
import dev.inlay.federation.internal.site.RunNames;
import dev.inlay.federation.internal.site.Site;
import dev.inlay.federation.internal.site.Traffic;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The third step: makes a task of each group of neighbours on one site. */
final class Fusion {
  /**
   * Fewer rows are materialized, which is quick and gives the server statistics to join by. More
   * are pipelined, which saves writing them.
   */
  private static final int PIPELINED_ROWS = 50_000;

  private final Network network;
  private final Sizes sizes;
  private final RunNames names;
  private int jobs;

  Fusion(Network network, Sizes sizes, RunNames names) {
    this.network = network;
    this.sizes = sizes;
    this.names = names;
  }

  Job answer(Placed root, List<String> columns) throws SQLException, IOException {
    var inputs = new ArrayList<Job.Input>();
    String sql = writer(network.lake(), false, inputs).named(root, columns);
    return new Job(++jobs, network.lake(), sql, List.of(), inputs);
  }

  Job.Input move(Placed top, Site to, boolean shared) throws SQLException, IOException {
    ForeignLink link = network.link(top.site(), to);
    var types = new ArrayList<DuckType>();
    top.columns().forEach(column -> types.add(DuckType.of(top.node(), column)));
    // A row must not be an empty line, which readers of text pass over.
    boolean padded = types.isEmpty() || (types.size() == 1 && types.get(0).isString());
    if (padded) {
      types.add(Kind.INTEGER.type());
    }
    var inputs = new ArrayList<Job.Input>();
    String sql = writer(top.site(), link != null, inputs).numbered(top, padded);
    Size size = sizes.of(top.node());
    return new Job.Input(
        new Job(++jobs, top.site(), sql, types, inputs),
        to,
        link,
        link != null && link.canPipeline() && size.rows() >= PIPELINED_ROWS,
        shared,
        new Traffic(Math.round(size.rows()), Math.round(size.bytes(top.columns()))));
  }

  private SelectWriter writer(Site site, boolean shared, List<Job.Input> inputs) {
    return new SelectWriter(
        site,
        elsewhere -> {
          Job.Input input = move(elsewhere, site, shared);
          inputs.add(input);
          return site.objectName(names.arrival(input.job().number()), shared);
        });
  }
}
