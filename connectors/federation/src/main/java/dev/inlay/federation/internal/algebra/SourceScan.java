package dev.inlay.federation.internal.algebra;

import dev.inlay.federation.internal.algebra.SourceTable.Field;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** One reading of some columns of a table. */
public final class SourceScan extends AbstractRelNode {
  private final SourceTable table;
  private final List<Field> fields;

  SourceScan(RelOptCluster cluster, SourceTable table, List<Field> fields) {
    super(cluster, cluster.traitSetOf(Convention.NONE));
    this.table = table;
    this.fields = fields;
  }

  public SourceTable table() {
    return table;
  }

  public List<Field> fields() {
    return fields;
  }

  @Override
  protected RelDataType deriveRowType() {
    return Algebra.TYPES.createStructType(
        fields.stream().map(field -> field.type().forCalcite()).toList(),
        fields.stream().map(Field::name).toList());
  }

  /** The id keeps two readings of one table apart. */
  @Override
  public RelWriter explainTerms(RelWriter terms) {
    return terms.item("table", table.path()).item("reading", id);
  }
}
