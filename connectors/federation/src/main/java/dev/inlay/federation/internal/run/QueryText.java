package dev.inlay.federation.internal.run;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.federation.internal.site.LakeSite;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks DuckDB what a query's text says, and what it means. */
record QueryText(LakeSite lake, String sql) {
  private static final ObjectMapper JSON = mapper();

  /** DuckDB spells this number in a way that JSON readers do not know. */
  private static final Pattern NAN = Pattern.compile("(?<=[^\\\\]\"value\":)-?NAN(?=})");

  /** Without a list of values, DuckDB makes several statements of it. */
  private static final Pattern PIVOT = Pattern.compile("(?i)\\bPIVOT\\b");

  /** Only these may touch the plan: they fold constants, and write a WITH clause into its use. */
  private static final String OTHER_OPTIMIZERS =
      "SELECT string_agg(name, ',') FROM duckdb_optimizers()"
          + " WHERE name NOT IN ('expression_rewriter', 'cte_inlining')";

  private static ObjectMapper mapper() {
    ObjectMapper mapper =
        JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();
    // DuckDB limits the depth of expressions itself.
    mapper
        .getFactory()
        .setStreamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(10_000).build());
    return mapper;
  }

  /** The names of two or more parts that it uses for tables. Fails unless it is one query. */
  Set<List<String>> tableNames() throws SQLException, IOException {
    JsonNode parsed = serialized("json_serialize_sql(%s)");
    if (parsed.path("error_type").asText().equals("parser")) {
      throw new SQLException("Parser Error: " + parsed.path("error_message").asText());
    } else if (parsed.path("statements").size() != 1
        || parsed.findValues("type").stream()
            .anyMatch(
                type -> type.asText().matches("(INSERT|UPDATE|DELETE|MERGE|COPY)\\w*_NODE"))) {
      throw new SQLException(
          "Parser Error: the SQL must be one query, which changes nothing"
              + (PIVOT.matcher(sql).find() ? "; a PIVOT must list its values with IN" : ""));
    } else if (parsed.findValuesAsText("class").contains("PARAMETER")) {
      throw new SQLFeatureNotSupportedException("a query of several sources takes no parameters");
    }
    var names = new LinkedHashSet<List<String>>();
    addTables(parsed, names);
    return names;
  }

  private static void addTables(JsonNode node, Set<List<String>> names) {
    JsonNode path = node.at("/qualified_name/path");
    if (node.path("type").asText().equals("BASE_TABLE") && path.size() > 1) {
      var name = new ArrayList<String>();
      path.forEach(part -> name.add(part.asText()));
      names.add(name);
    }
    node.forEach(child -> addTables(child, names));
  }

  /** The bound plan, or null if DuckDB cannot serialize it. */
  @Nullable JsonNode plan() throws SQLException, IOException {
    Object usual = lake.firstRow("SELECT current_setting('disabled_optimizers')").get(0);
    disable(lake.firstRow(OTHER_OPTIMIZERS).get(0), "SET delim_join_as_cte = false");
    JsonNode plans = serialized("json_serialize_plan(%s, optimize := true)").path("plans");
    disable(usual, "RESET delim_join_as_cte");
    return plans.size() == 1 ? plans.get(0) : null;
  }

  private void disable(@Nullable Object optimizers, String more) throws SQLException {
    lake.run("SET disabled_optimizers = '" + optimizers + "'; " + more);
  }

  private JsonNode serialized(String call) throws SQLException, IOException {
    Object text =
        lake.firstRow("SELECT " + call.formatted(InlayDuckDb.literal(sql)) + " AS json").get(0);
    return JSON.readTree(NAN.matcher(String.valueOf(text)).replaceAll("NaN"));
  }
}
