package dev.formwork.db.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.Table;
import dev.formwork.db.internal.dialect.Trait;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.jdbc.SqlText;
import dev.formwork.db.internal.read.ReadSettings;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fields of the rows of a table that meet the user's conditions, in the user's order. */
public final class TableSource implements Source {
  private static final Pattern DIRECTION = SqlText.keywords("ASC|DESC|NULLS|COLLATE");
  private static final Pattern ACROSS_ROWS = SqlText.keywords("DISTINCT|OVER|TOP");
  private static final Pattern ROW_NUMBER = SqlText.keywords("ROWNUM");
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w$#@.]+");

  private final Dialect dialect;
  private final Optional<Table> table;
  private final String tableSql;
  private final String fields;

  /** The table's rows that meet the user's conditions, as SQL that follows a FROM. */
  public final String rows;

  private final String orderBy;

  public TableSource(
      Dialect dialect,
      String name,
      String @Nullable [] fieldNames,
      @Nullable String conditions,
      @Nullable String order)
      throws SQLException {
    this.dialect = dialect;
    // The catalog may not list a name that the database takes, such as a synonym.
    this.table =
        PLAIN_NAME.matcher(name).matches()
            ? Table.find(dialect, name)
            : Optional.of(Table.require(dialect, name));
    this.tableSql = table.map(Table::sql).orElse(name);
    this.fields = fieldNames == null ? "*" : selectList(String.join(",", fieldNames));
    String filter = isBlank(conditions) ? "1 = 1" : embed(requireNonNull(conditions));
    this.rows = tableSql + " WHERE (" + filter + ")";
    this.orderBy = isBlank(order) ? "" : " ORDER BY " + orderList(requireNonNull(order));
  }

  @Override
  public BoundSql select(BoundSql condition) {
    return condition.between(List.of("SELECT " + fields + " FROM " + rows + " AND ", orderBy));
  }

  @Override
  public BoundSql selectAll() {
    return new BoundSql("SELECT " + fields + " FROM " + rows + orderBy);
  }

  @Override
  public Optional<String> countQuery() {
    return Optional.of("SELECT COUNT(*) FROM " + rows);
  }

  /** A column's quoted name, or an expression as it was written. */
  public String resolve(String written) throws SQLException {
    return embed(table.isPresent() ? table.get().columnOrExpression(written) : written);
  }

  private String embed(String written) {
    return dialect.embed(written);
  }

  @Override
  public SplitKey splitKey(Optional<String> column) throws SQLException, UnsplittableException {
    if (combinesRows()) {
      throw new UnsplittableException("its fields combine rows, which splits would keep apart");
    }
    if (SqlText.mentions(fields + " " + rows, ROW_NUMBER)) {
      throw new UnsplittableException("ROWNUM would count anew in each split");
    }
    List<String> primary = primaryKey();
    List<String> names = column.isPresent() ? List.of(resolve(column.get())) : primary;
    if (names.isEmpty()) {
      throw new UnsplittableException(
          "it has no primary key. Name a column to split on in " + ReadSettings.SPLIT_COLUMN);
    }
    List<SplitColumn> columns = new ArrayList<>();
    for (String name : names) {
      columns.add(SplitColumn.probe(dialect, name, rows));
    }
    boolean isPrimary = names.equals(primary) && !holdsNull(names);
    return new SplitKey(dialect, isPrimary ? columns : columns.subList(0, 1), rows, isPrimary);
  }

  private List<String> primaryKey() throws SQLException {
    try {
      return table.isPresent() ? dialect.primaryKey(table.get()) : List.of();
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
  }

  private boolean holdsNull(List<String> key) throws SQLException {
    String anyNull = String.join(" IS NULL OR ", key) + " IS NULL";
    return dialect.has(Trait.NULL_IN_PRIMARY_KEY)
        && Jdbc.number(
                dialect.connection, "SELECT COUNT(*) FROM " + rows + " AND (" + anyNull + ")")
            > 0;
  }

  /** Only an aggregate makes a row of none. */
  private boolean combinesRows() throws SQLException {
    String ofNoRows = "SELECT " + fields + " FROM " + tableSql + " WHERE 1 = 0";
    return !Jdbc.query(dialect.connection, ofNoRows, row -> true).isEmpty()
        || SqlText.mentions(fields, ACROSS_ROWS);
  }

  private String selectList(String written) throws SQLException {
    List<String> resolved = new ArrayList<>();
    for (String field : SqlText.split(written, ',')) {
      resolved.add(resolve(field));
    }
    return String.join(", ", resolved);
  }

  private String orderList(String written) throws SQLException {
    List<String> resolved = new ArrayList<>();
    for (String term : SqlText.split(written, ',')) {
      int direction =
          resolve(term).equals(embed(term)) ? SqlText.indexOf(term, DIRECTION) : term.length();
      resolved.add(resolve(term.substring(0, direction)) + " " + embed(term.substring(direction)));
    }
    return String.join(", ", resolved);
  }

  private static boolean isBlank(@Nullable String text) {
    return text == null || text.isBlank();
  }

  @Override
  public String toString() {
    return table.map(Table::toString).orElse(tableSql);
  }
}
