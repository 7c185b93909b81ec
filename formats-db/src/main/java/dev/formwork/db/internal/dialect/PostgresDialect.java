package dev.formwork.db.internal.dialect;

import com.google.common.collect.ImmutableMap;
import dev.formwork.db.internal.commit.Staging;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.jdbc.SqlText;
import dev.formwork.db.internal.plan.Bound;
import dev.formwork.db.internal.plan.SplitColumn;
import dev.formwork.db.internal.value.ValueKind;
import dev.formwork.db.internal.write.InsertBatch;
import dev.formwork.db.internal.write.RowBatch;
import dev.formwork.db.internal.write.Target;
import dev.formwork.db.internal.write.WriteMode;
import dev.formwork.db.internal.write.bulk.CopyApi;
import dev.formwork.db.internal.write.bulk.CopyBatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What differs in PostgreSQL. */
final class PostgresDialect extends Dialect {
  /** Each type under the name that the driver gives it, and that which the catalog does. */
  private static final ImmutableMap<String, ValueKind> KINDS =
      ImmutableMap.of(
          "bool", ValueKind.BOOLEAN,
          "boolean", ValueKind.BOOLEAN,
          "bytea", ValueKind.BYTES,
          // The driver calls these a boolean and a double, and then fails to read them as such.
          "bit", ValueKind.TEXT,
          "money", ValueKind.TEXT);

  PostgresDialect(Connection connection) throws SQLException {
    super(connection);
  }

  @Override
  Optional<String> schemaOf(String schema, String table) throws SQLException {
    String sql =
        "SELECT nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace"
            + " WHERE pg_class.oid = to_regclass(?)";
    return Jdbc.texts(connection, sql, qualify(schema, table)).stream().findFirst();
  }

  @Override
  public List<Column> columns(String schema, String table) throws SQLException {
    boolean hasGenerated = connection.getMetaData().getDatabaseMajorVersion() >= 12;
    // information_schema would not give a type's full definition.
    String sql =
        "SELECT attname, format_type(atttypid, atttypmod)"
            + " || coalesce(' COLLATE ' || (SELECT collnamespace::regnamespace || '.'"
            + " || quote_ident(collname) FROM pg_collation c"
            + " WHERE c.oid = attcollation AND c.oid <> typcollation), ''),"
            + " format_type(coalesce(nullif(typbasetype, 0), atttypid), NULL),"
            + (hasGenerated ? " attgenerated <> ''" : " false")
            + " FROM pg_attribute JOIN pg_type t ON t.oid = atttypid"
            + " WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped"
            + " ORDER BY attnum";
    return Jdbc.query(connection, sql, this::columnIn, qualify(schema, table));
  }

  @Override
  public boolean hasTransactions(Table table) throws SQLException {
    String foreign = "SELECT count(*) FROM pg_foreign_table WHERE ftrelid = to_regclass(?)";
    return Jdbc.number(connection, foreign, table.sql()) == 0;
  }

  /**
   * A key may also refer to one partition or heir of the table, from which a DELETE deletes too.
   */
  @Override
  public Set<String> changedByDeletesFrom(Table table) throws SQLException {
    String sql =
        "WITH RECURSIVE family (member) AS (SELECT to_regclass(?)::oid UNION"
            + " SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member)"
            + " SELECT conrelid::regclass::text FROM pg_constraint WHERE confdeltype IN ('c', 'n', 'd')"
            + " AND confrelid IN (TABLE family) AND conrelid NOT IN (TABLE family)";
    return new TreeSet<>(Jdbc.texts(connection, sql, table.sql()));
  }

  /** Every type's text reads back as the same value. */
  @Override
  public SplitColumn splitColumn(String sql, ResultColumn column) {
    return new SplitColumn(
        sql, "CAST(%s AS text)", (row, index) -> Bound.untyped(row.getString(index)));
  }

  /** The driver would take an operator such as jsonb's {@code ?} for a parameter. */
  @Override
  public String embed(String written) {
    return SqlText.doubleQuestionMarks(super.embed(written));
  }

  @Override
  public ValueKind kindOf(int jdbcType, String typeName) {
    return KINDS.getOrDefault(typeName, super.kindOf(jdbcType, typeName));
  }

  @Override
  public void allowLongStatements() throws SQLException {
    Jdbc.update(connection, "SET LOCAL statement_timeout = 0");
  }

  @Override
  public void beginPublishing(Staging staging) throws SQLException {
    Target target = staging.target;
    Jdbc.update(connection, "SET LOCAL idle_in_transaction_session_timeout = '30s'");
    if (target.mode == WriteMode.REPLACE) {
      Jdbc.update(connection, "LOCK " + target.table.sql() + " IN SHARE ROW EXCLUSIVE MODE");
    }
  }

  @Override
  public RowBatch bulkPath(Staging staging, Table table, InsertBatch inserts) throws SQLException {
    Optional<CopyApi> copy = CopyApi.of(connection);
    return copy.isPresent()
        ? new CopyBatch(copy.get(), table, staging.columnsOf(table), inserts)
        : inserts;
  }

  @Override
  public String overrideIdentity(Table table, List<Column> written) throws SQLException {
    return connection.getMetaData().getDatabaseMajorVersion() < 10
        ? ""
        : "OVERRIDING SYSTEM VALUE ";
  }

  /** A sequence that is already further on stays where it is. */
  @Override
  public void advanceIdentity(Table table, Column identity) throws SQLException {
    String named = "SELECT coalesce(pg_get_serial_sequence(?, ?), '')";
    String sequence = Jdbc.texts(connection, named, table.sql(), identity.name).get(0);
    if (sequence.isEmpty()) {
      return; // The default draws on a sequence that other tables may share.
    }
    String advance =
        String.format(
            "SELECT setval(seqrelid, reached) FROM pg_sequence, %s, LATERAL (SELECT"
                + " CASE WHEN seqincrement > 0 THEN (SELECT max(stored.%s) FROM %s stored)"
                + " ELSE (SELECT min(stored.%2$s) FROM %3$s stored) END::bigint AS reached) ends"
                + " WHERE seqrelid = ?::regclass AND reached BETWEEN seqmin AND seqmax"
                + " AND (reached::numeric - last_value) * seqincrement >= 0",
            sequence, identity.quotedName, table.sql());
    Jdbc.numbers(connection, advance, sequence);
  }
}
