package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.site.ForeignLink;
import dev.inlay.federation.internal.site.LakeSite;
import dev.inlay.federation.internal.site.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sites of one query, and the ways between them.
 *
 * @param sites the lake first
 * @param delegates whether servers may do more than filter their tables
 */
public record Network(LakeSite lake, List<Site> sites, List<ForeignLink> links, boolean delegates) {
  /** What setting a move up is worth, in bytes. */
  private static final double SET_UP = 1000;

  Site siteOf(SourceScan scan) {
    String name = scan.table().site();
    return sites.stream().filter(site -> site.name().equals(name)).findFirst().orElseThrow();
  }

  @Nullable ForeignLink link(Site from, Site to) {
    return links.stream()
        .filter(link -> link.from().equals(from) && link.to().equals(to))
        .findFirst()
        .orElse(null);
  }

  static boolean takes(Site site, DuckType type) {
    return site.receives() && site.dialect().columnType(type) != null;
  }

  /** What making or grouping one row is worth, in bytes moved. It decides between near ties. */
  double rowCost(Site site) {
    return site.equals(lake) ? 0.2 : 2;
  }

  /** The bytes on the wire. Rows that Inlay carries between two servers travel twice. */
  double cost(Site from, Site to, double bytes) {
    if (from.equals(to)) {
      return 0;
    }
    boolean carried = !from.equals(lake) && !to.equals(lake) && link(from, to) == null;
    return (SET_UP + bytes) * (carried ? 2 : 1);
  }
}
