package dev.formwork.db.internal.dialect;

import dev.formwork.db.DBConfiguration;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.plan.SplitColumn;
import dev.formwork.db.internal.value.ValueKind;
import dev.formwork.db.internal.write.RowBatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * What differs in SQLite, where each value has a type of its own, and one connection writes at a
 * time.
 */
final class SqliteDialect extends Dialect {
  private static final int BUSY = 5;

  SqliteDialect(Connection connection) throws SQLException {
    super(connection);
  }

  /** Follows SQLite's rules for the affinity of a declared type. */
  @Override
  public ValueKind kindOf(int jdbcType, String typeName) {
    String name = typeName.toUpperCase(Locale.ROOT);
    if (!name.contains("INT") && name.matches(".*(CHAR|CLOB|TEXT).*")) {
      return ValueKind.SQLITE_TEXT;
    }
    return name.startsWith("BOOL") ? ValueKind.SQLITE_FLAG : ValueKind.SQLITE_ANY;
  }

  /** For a column with no declared type, the driver reports that of the first row's value. */
  @Override
  public ValueKind.Getter getter(ResultColumn column) throws SQLException {
    String untyped = "SELECT COUNT(*) FROM pragma_table_info(?) WHERE name = ? AND type = ''";
    return Jdbc.number(connection, untyped, column.table(), column.label) > 0
        ? ValueKind.SQLITE_ANY.getter
        : super.getter(column);
  }

  @Override
  public SplitColumn splitColumn(String sql, ResultColumn column) {
    return new SplitColumn(sql, "%s", ValueKind.SQLITE_ANY.getter);
  }

  /** The driver's own three seconds are too short for tasks that take turns. */
  @Override
  public Map<String, String> neededOptions() {
    return Map.of("busy_timeout", String.valueOf(TimeUnit.MINUTES.toMillis(5)));
  }

  /**
   * Without a write-ahead log, a task cannot write while its own reader is open. It then keeps its
   * rows until it closes, as stock does.
   */
  @Override
  public long batchBytes(Configuration job) throws SQLException {
    boolean readsToo =
        job.get(DBConfiguration.INPUT_CLASS_PROPERTY) != null
            && job.getInt(MRJobConfig.NUM_REDUCES, 1) == 0;
    boolean blocks = readsToo && !Jdbc.texts(connection, "PRAGMA journal_mode").contains("wal");
    return blocks ? Long.MAX_VALUE : RowBatch.FULL;
  }

  @Override
  public boolean mayPass(SQLException failure) {
    return failure.getErrorCode() == BUSY;
  }
}
