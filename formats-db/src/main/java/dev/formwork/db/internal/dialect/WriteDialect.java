package dev.formwork.db.internal.dialect;

import com.google.common.base.Throwables;
import dev.formwork.db.internal.commit.Staging;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.write.InsertBatch;
import dev.formwork.db.internal.write.RowBatch;
import dev.formwork.db.internal.write.WriteMode;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * Staging and storing rows in the plainest standard SQL. A database's {@link Dialect} overrides
 * what differs.
 */
public interface WriteDialect extends Session {
  /** A lost connection, a deadlock, a server that stops or is full, an ended session, a timeout. */
  Pattern PASSING_STATE = Pattern.compile("08...|40...|57P0.|53300|25P03|70100|HYT00");

  /** A data exception, a domain's constraint, or MariaDB's "Data truncated". */
  Pattern BAD_VALUE_STATE = Pattern.compile("2[23]...|01000");

  /** Options of the driver without which writes to this database would fail. */
  default Map<String, String> neededOptions() throws SQLException {
    return Map.of();
  }

  /** Sets up a connection of a staged job, before its first transaction. */
  default void prepareForStaging() throws SQLException {}

  /** Lifts the limit on a statement's time, for a transaction that moves all of a job's rows. */
  default void allowLongStatements() throws SQLException {}

  /**
   * Begins the transaction that publishes. It must end if its client vanishes unnoticed, and two
   * that replace a table's rows must not leave a mix.
   */
  default void beginPublishing(Staging staging) throws SQLException {
    if (staging.target.mode == WriteMode.REPLACE) {
      staging.log.lockOpenJobs("attempt = attempt"); // Standard SQL cannot lock a table.
    }
  }

  /** The memory that a batch of inserts may take before it is sent. */
  default long batchBytes(Configuration job) throws SQLException {
    return RowBatch.FULL;
  }

  /** The fastest way into the staging {@code table}, if INSERT is not. */
  default RowBatch bulkPath(Staging staging, Table table, InsertBatch inserts) throws SQLException {
    return inserts;
  }

  /**
   * Lets this connection store the job's own values in identity columns.
   *
   * @return what an INSERT must then say between its columns and its rows
   */
  default String overrideIdentity(Table table, List<Column> written) throws SQLException {
    if (database() == Database.SQL_SERVER && !identities(table, written).isEmpty()) {
      Jdbc.update(connection(), "SET IDENTITY_INSERT " + table.sql() + " ON");
    }
    return has(Trait.OVERRIDING_SYSTEM_VALUE) && !identities(table, written).isEmpty()
        ? "OVERRIDING SYSTEM VALUE "
        : "";
  }

  /** Moves the counter of an identity column past its values, where the database does not. */
  default void advanceIdentity(Table table, Column identity) throws SQLException {}

  /** Whether trying again on a new connection may succeed. */
  default boolean mayPass(SQLException failure) {
    return isTransient(failure);
  }

  /** As {@link #mayPass}, by JDBC's codes alone. */
  static boolean isTransient(SQLException failure) {
    return hasState(failure, PASSING_STATE)
        || (failure.getSQLState() == null
            && (failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException));
  }

  /** Whether rows were refused for their values, and not for the state of the database. */
  default boolean isBadValue(SQLException failure) {
    return hasState(failure, BAD_VALUE_STATE) || database().isBadValueCode(failure.getErrorCode());
  }

  /** The database's reason for refusing rows, in words that a user can act on. */
  default SQLException explain(SQLException refusal) {
    return refusal;
  }

  /** Some drivers give the state of a failed batch only in its cause. */
  private static boolean hasState(SQLException failure, Pattern states) {
    return Throwables.getCausalChain(failure).stream()
        .filter(SQLException.class::isInstance)
        .map(cause -> ((SQLException) cause).getSQLState())
        .anyMatch(state -> state != null && states.matcher(state).matches());
  }
}
