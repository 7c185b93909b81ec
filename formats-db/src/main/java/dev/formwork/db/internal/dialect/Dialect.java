package dev.formwork.db.internal.dialect;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.value.ValueKind;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Names and the catalog on one connection, as standard SQL and JDBC have them. A database has one
 * subclass, for all in which it differs and that a {@link Trait} cannot say.
 */
public class Dialect implements ReadDialect, WriteDialect {
  public final Connection connection;
  public final Database database;
  private final String quote;
  public final String productName;

  Dialect(Connection connection) throws SQLException {
    this.connection = connection;
    this.database = Database.of(connection);
    this.quote = connection.getMetaData().getIdentifierQuoteString().trim();
    this.productName = connection.getMetaData().getDatabaseProductName().toUpperCase(Locale.ROOT);
  }

  public static Dialect of(Connection connection) throws SQLException {
    switch (Database.of(connection)) {
      case POSTGRESQL:
        return new PostgresDialect(connection);
      case MARIADB:
        return new MariaDbDialect(connection);
      case DUCKDB:
        return new DuckDbDialect(connection);
      case SQLITE:
        return new SqliteDialect(connection);
      case H2:
        return new H2Dialect(connection);
      case ORACLE:
        return new OracleDialect(connection);
      default:
        return new Dialect(connection);
    }
  }

  @Override
  public final Connection connection() {
    return connection;
  }

  @Override
  public final Database database() {
    return database;
  }

  @Override
  public final String quote(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  public final String qualify(String schema, String name) {
    return schema.isEmpty() ? quote(name) : quote(schema) + "." + quote(name);
  }

  /** How the database reads a name that has no quotes. */
  public String fold(String name) throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    if (meta.storesUpperCaseIdentifiers()) {
      return name.toUpperCase(Locale.ROOT);
    }
    return meta.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
  }

  /** The schema that has the table, if any does. An empty {@code schema} means the default. */
  Optional<String> schemaOf(String schema, String table) throws SQLException {
    String home = schema.isEmpty() ? Objects.toString(connection.getSchema(), "") : schema;
    return columns(home, table).isEmpty() ? Optional.empty() : Optional.of(home);
  }

  public List<Column> columns(String schema, String table) throws SQLException {
    return ColumnMetadata.describe(
        connection,
        null,
        schema,
        table,
        row -> {
          String name = row.getString("COLUMN_NAME");
          int jdbcType = row.getInt("DATA_TYPE");
          String typeName = row.getString("TYPE_NAME");
          String type =
              ColumnMetadata.definition(
                  jdbcType, typeName, row.getInt("COLUMN_SIZE"), row.getInt("DECIMAL_DIGITS"));
          boolean generated =
              !ColumnMetadata.isIdentity(row) && ColumnMetadata.isYes(row, "IS_GENERATEDCOLUMN");
          return new Column(name, quote(name), type, kindOf(jdbcType, typeName), generated);
        });
  }

  /** Maps a catalog's row of: name, definition, bare type, and whether the column is generated. */
  final Column columnIn(ResultSet row) throws SQLException {
    String name = row.getString(1);
    ValueKind kind = kindOf(Types.OTHER, row.getString(3));
    return new Column(name, quote(name), row.getString(2), kind, row.getBoolean(4));
  }

  @Override
  public final List<Column> identities(Table table, List<Column> columns) throws SQLException {
    return filter(table, columns, ColumnMetadata::isIdentity);
  }

  /** Those of {@code columns} that are NOT NULL, and not numbered by the database. */
  public final List<Column> required(Table table, List<Column> columns) throws SQLException {
    return filter(
        table,
        columns,
        row ->
            row.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls
                && !ColumnMetadata.isIdentity(row));
  }

  private List<Column> filter(Table table, List<Column> columns, Jdbc.RowMapper<Boolean> test)
      throws SQLException {
    List<Map.Entry<String, Boolean>> results =
        ColumnMetadata.describe(
            connection,
            catalogOf(table),
            table.schema,
            table.name,
            row -> Map.entry(row.getString("COLUMN_NAME"), test.map(row)));
    return columns.stream()
        .filter(column -> results.contains(Map.entry(column.name, true)))
        .collect(toList());
  }

  /** The quoted columns of the primary key in its order, or none. */
  public List<String> primaryKey(Table table) throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    Jdbc.list(
            connection.getMetaData().getPrimaryKeys(catalogOf(table), table.schema, table.name),
            row -> Map.entry(row.getInt("KEY_SEQ"), quote(row.getString("COLUMN_NAME"))))
        .forEach(column -> columns.put(column.getKey(), column.getValue()));
    return new ArrayList<>(columns.values());
  }

  /** Whether the primary key or a unique index has just these quoted columns. */
  public boolean isUnique(Table table, List<String> columns) throws SQLException {
    Set<String> wanted = Set.copyOf(columns);
    if (wanted.equals(Set.copyOf(primaryKey(table)))) {
      return true;
    }
    // Derby calls the index of a UNIQUE constraint non-unique if its columns may be NULL.
    boolean uniqueOnly = database != Database.DERBY;
    SetMultimap<String, String> indexes = HashMultimap.create();
    Jdbc.list(
        connection
            .getMetaData()
            .getIndexInfo(catalogOf(table), table.schema, table.name, uniqueOnly, true),
        row ->
            !(uniqueOnly && row.getBoolean("NON_UNIQUE"))
                && indexes.put(
                    row.getString("INDEX_NAME"),
                    quote(Objects.toString(row.getString("COLUMN_NAME"), ""))));
    return Multimaps.asMap(indexes).containsValue(wanted);
  }

  /**
   * The other tables whose foreign keys delete or change their rows with those of {@code table}.
   */
  public Set<String> changedByDeletesFrom(Table table) throws SQLException {
    Set<String> children = new TreeSet<>();
    Jdbc.list(
        connection.getMetaData().getExportedKeys(catalogOf(table), table.schema, table.name),
        key -> {
          String child = key.getString("FKTABLE_NAME");
          boolean itself =
              child.equals(key.getString("PKTABLE_NAME"))
                  && Objects.equals(key.getString("FKTABLE_SCHEM"), key.getString("PKTABLE_SCHEM"))
                  && Objects.equals(key.getString("FKTABLE_CAT"), key.getString("PKTABLE_CAT"));
          int rule = key.getInt("DELETE_RULE");
          return !itself
              && rule != DatabaseMetaData.importedKeyRestrict
              && rule != DatabaseMetaData.importedKeyNoAction
              && children.add(child);
        });
    return children;
  }

  /** The catalog that JDBC's metadata finds {@code table} in, or null for any. */
  public @Nullable String catalogOf(Table table) {
    return null;
  }

  /** Whether a rollback undoes writes to {@code table}. */
  public boolean hasTransactions(Table table) throws SQLException {
    return connection.getMetaData().supportsTransactions();
  }
}
