package dev.formwork.db.internal.dialect;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.formwork.db.internal.commit.Staging;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.plan.SplitColumn;
import dev.formwork.db.internal.value.ValueKind;
import dev.formwork.db.internal.write.WriteMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What differs in DuckDB. Letter case never counts in its names, though it does in JDBC's metadata,
 * and its errors are told apart only by their text.
 */
final class DuckDbDialect extends Dialect {
  /** The types that the driver reads as they are stored. It changes dates, for one. */
  private static final Pattern FAITHFUL =
      Pattern.compile("BOOLEAN|U?(TINYINT|SMALLINT|INTEGER|BIGINT)|FLOAT|DOUBLE|BLOB|VARCHAR");

  /**
   * A commit that loses a race for a key ends its transaction, which the driver does not notice.
   */
  private static final Pattern CONFLICT =
      Pattern.compile(
          "^TransactionContext Error: .*([Cc]onflict|no transaction is active)"
              + "|^Constraint Error: Duplicate key \"job: ");

  private static final Pattern BAD_VALUE = Pattern.compile("^(Conversion|Out of Range) Error");

  DuckDbDialect(Connection connection) throws SQLException {
    super(connection);
  }

  @Override
  public List<Column> columns(String schema, String table) throws SQLException {
    String sql =
        "SELECT table_schema, table_name FROM information_schema.tables"
            + " WHERE table_catalog = current_database()"
            + " AND lower(table_schema) = lower(?) AND lower(table_name) = lower(?)";
    List<Map.Entry<String, String>> found =
        Jdbc.query(
            connection, sql, row -> Map.entry(row.getString(1), row.getString(2)), schema, table);
    return found.isEmpty()
        ? List.of()
        : super.columns(found.get(0).getKey(), found.get(0).getValue());
  }

  /** Its foreign keys have no actions. */
  @Override
  public Set<String> changedByDeletesFrom(Table table) {
    return Set.of();
  }

  /** The catalog gives the columns of a constraint, but of an index only the text. */
  @Override
  public boolean isUnique(Table table, List<String> columns) throws SQLException {
    String ofTable = " AND lower(schema_name) = lower(?) AND lower(table_name) = lower(?)";
    String constraints =
        "SELECT constraint_index, unnest(constraint_column_names) FROM duckdb_constraints()"
            + " WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE')"
            + ofTable;
    SetMultimap<Long, String> keys = HashMultimap.create();
    Jdbc.query(
        connection,
        constraints,
        row -> keys.put(row.getLong(1), quote(row.getString(2))),
        table.schema,
        table.name);
    String indexes = "SELECT count(*) FROM duckdb_indexes() WHERE is_unique" + ofTable;
    return Multimaps.asMap(keys).containsValue(Set.copyOf(columns))
        || Jdbc.number(connection, indexes, table.schema, table.name) > 0;
  }

  @Override
  public ValueKind kindOf(int jdbcType, String typeName) {
    if (typeName.equals("FLOAT")) {
      return ValueKind.FLOAT;
    }
    return FAITHFUL.matcher(typeName).matches() ? super.kindOf(jdbcType, typeName) : ValueKind.TEXT;
  }

  @Override
  public List<String> faithfulForms(String query) throws SQLException {
    List<ResultColumn> columns = ResultColumn.of(connection, query);
    if (columns.stream().allMatch(DuckDbDialect::isFaithful)) {
      return List.of();
    }
    List<String> fields = new ArrayList<>();
    for (ResultColumn column : columns) {
      fields.add(String.format(selection(column), "#" + (fields.size() + 1)));
    }
    return List.of("SELECT " + String.join(", ", fields) + " FROM (" + query + ") formwork_rows");
  }

  @Override
  public SplitColumn splitColumn(String sql, ResultColumn column) throws SQLException {
    return new SplitColumn(sql, selection(column), getter(column));
  }

  private static String selection(ResultColumn column) {
    return isFaithful(column) ? "%s" : "CAST(%s AS VARCHAR)";
  }

  private static boolean isFaithful(ResultColumn column) {
    return FAITHFUL.matcher(column.typeName).matches();
  }

  /** An update that changes no value is skipped, and so conflicts with no other. */
  @Override
  public void beginPublishing(Staging staging) throws SQLException {
    if (staging.target.mode == WriteMode.REPLACE) {
      staging.log.lockOpenJobs("recorded = CURRENT_TIMESTAMP");
    }
  }

  /** Where other databases wait for a lock, DuckDB fails the later transaction. */
  @Override
  public boolean mayPass(SQLException failure) {
    return CONFLICT.matcher(String.valueOf(failure.getMessage())).find();
  }

  @Override
  public boolean isBadValue(SQLException failure) {
    return BAD_VALUE.matcher(String.valueOf(failure.getMessage())).find();
  }
}
