package dev.formwork.db.internal.dialect;

import dev.formwork.db.internal.commit.Staging;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.write.InsertBatch;
import dev.formwork.db.internal.write.RowBatch;
import dev.formwork.db.internal.write.Target;
import dev.formwork.db.internal.write.WriteMode;
import dev.formwork.db.internal.write.bulk.BundleBatch;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** What differs in MariaDB and MySQL. Their databases are what others call schemas. */
final class MariaDbDialect extends Dialect implements MariaDbReadDialect {
  private static final int SUBQUERY_GAVE_TWO_ROWS = 1242;

  /** The driver's options by which a time can depend on the zone of the JVM that sends it. */
  private static final Pattern ZONE_OPTION = Pattern.compile("(?i)timezone|preserveInstants");

  MariaDbDialect(Connection connection) throws SQLException {
    super(connection);
  }

  @Override
  public String fold(String name) {
    return name;
  }

  @Override
  Optional<String> schemaOf(String schema, String table) throws SQLException {
    String sql =
        "SELECT table_schema FROM information_schema.tables"
            + " WHERE table_schema = ? AND table_name = ?";
    String home = schema.isEmpty() ? Objects.toString(connection.getCatalog(), "") : schema;
    return Jdbc.texts(connection, sql, home, table).stream().findFirst();
  }

  @Override
  public List<Column> columns(String schema, String table) throws SQLException {
    String sql =
        "SELECT column_name, CONCAT_WS(' COLLATE ', column_type, collation_name), column_type,"
            + " COALESCE(generation_expression, '') <> '' FROM information_schema.columns"
            + " WHERE table_schema = ? AND table_name = ?"
            + " ORDER BY extra LIKE '%INVISIBLE%', ordinal_position";
    return Jdbc.query(connection, sql, this::columnIn, schema, table);
  }

  @Override
  public String catalogOf(Table table) {
    return table.schema;
  }

  /** A view has no engine, and does not tell whether its tables can roll back. */
  @Override
  public boolean hasTransactions(Table table) throws SQLException {
    String sql =
        "SELECT COUNT(*) FROM information_schema.tables JOIN information_schema.engines"
            + " USING (engine) WHERE table_schema = ? AND table_name = ? AND transactions = 'YES'"
            + " AND savepoints = 'YES'";
    return Jdbc.number(connection, sql, table.schema, table.name) > 0;
  }

  /** MariaDB's driver would send batches in a form that cannot be logged as statements. */
  @Override
  public Map<String, String> neededOptions() throws SQLException {
    return logsStatements()
        ? Map.of("useBulkStmts", "false", "useBulkStmtsForInserts", "false")
        : Map.of();
  }

  /** Under READ COMMITTED, InnoDB refuses every write that would be logged as a statement. */
  @Override
  public void prepareForStaging() throws SQLException {
    if (logsStatements()) {
      useRepeatableRead();
    }
  }

  /**
   * MySQL skips the comment, and its own limit is for queries only. The wait ends the session of a
   * client that vanished.
   */
  @Override
  public void allowLongStatements() throws SQLException {
    Jdbc.update(connection, "SET SESSION wait_timeout = 30 /*M!100102 , max_statement_time = 0 */");
  }

  @Override
  public void beginPublishing(Staging staging) throws SQLException {
    if (staging.target.mode == WriteMode.REPLACE) {
      useRepeatableRead();
    }
  }

  /** A batch may grow to twice this, and escaping may double its bytes again. */
  @Override
  public long batchBytes(Configuration job) throws SQLException {
    return Math.min(RowBatch.FULL, Jdbc.number(connection, "SELECT @@max_allowed_packet") / 4);
  }

  /**
   * The master stores bundled rows through its own connection, which is quick only with MariaDB's
   * driver and for inserts, and right only if that connection treats times as a task's would.
   */
  @Override
  public RowBatch bulkPath(Staging staging, Table table, InsertBatch inserts) throws SQLException {
    DatabaseMetaData driver = connection.getMetaData();
    Target target = staging.target;
    boolean bundles =
        BundleBatch.fitsIn(table)
            && inserts.limit() >= BundleBatch.MOST_BYTES
            && !target.mode.matchesKeys()
            && driver.getDriverName().startsWith("MariaDB")
            && !ZONE_OPTION.matcher(driver.getURL()).find();
    return bundles ? new BundleBatch(connection, table, target.columns().size(), inserts) : inserts;
  }

  /** A 0 would otherwise be replaced by the next number. */
  @Override
  public String overrideIdentity(Table table, List<Column> written) throws SQLException {
    Jdbc.update(
        connection,
        "SET SESSION sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'NO_AUTO_VALUE_ON_ZERO')");
    return "";
  }

  @Override
  public SQLException explain(SQLException refusal) {
    return refusal.getErrorCode() != SUBQUERY_GAVE_TWO_ROWS
        ? refusal
        : new SQLException(
            "Duplicate entry: a row has the unique value of another row, whose upsert keys differ",
            "23000",
            refusal);
  }

  private boolean logsStatements() throws SQLException {
    return Jdbc.number(connection, "SELECT @@log_bin AND @@binlog_format = 'STATEMENT'") == 1;
  }

  private void useRepeatableRead() throws SQLException {
    connection.commit(); // The level cannot change within a transaction.
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
  }
}
