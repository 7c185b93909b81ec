package dev.formwork.db.internal.commit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.formwork.db.internal.dialect.Column;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.Table;
import dev.formwork.db.internal.dialect.Trait;
import dev.formwork.db.internal.dialect.write.KeyedStatements;
import dev.formwork.db.internal.dialect.write.StagingTables;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.write.Target;
import dev.formwork.db.internal.write.WriteSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;

/**
 * Where one job's rows wait, on one connection: a staging table that all its attempts share, and
 * the commits table. Both stand beside the target, unless the user made them in advance.
 */
public final class Staging {
  /** The column that says which attempt wrote a row. */
  public static final String ATTEMPT = "formwork_attempt";

  /** The column that numbers an attempt's rows. */
  public static final String ROW = "formwork_row";

  /** Oracle takes no longer list after IN. */
  private static final int MOST_IN_LIST = 1000;

  public final Dialect dialect;
  private final Connection connection;
  private final StagingTables tables;
  public final Target target;
  final String job;
  final boolean isMadeInAdvance;
  private final boolean commitsMadeInAdvance;
  private final String rowsTable;
  private final String commitsTable;
  public final CommitLog log;

  Staging(Dialect dialect, Configuration conf, String job) throws SQLException {
    this.dialect = dialect;
    this.connection = dialect.connection;
    this.tables = new StagingTables(dialect);
    this.target = new Target(dialect, conf);
    this.job = job;
    Optional<String> rows = WriteSettings.STAGING_TABLE.get(conf);
    Optional<String> commits = WriteSettings.COMMITS_TABLE.get(conf);
    this.isMadeInAdvance = rows.isPresent();
    this.commitsMadeInAdvance = commits.isPresent();
    this.rowsTable = locate(rows, "formwork_staging_" + job);
    this.commitsTable = locate(commits, "formwork_commits_" + userSuffix());
    this.log = new CommitLog(dialect, commitsTable, job);
  }

  /** The staging of the job that a task belongs to. */
  public static Staging ofTask(Dialect dialect, JobContext task) throws SQLException {
    JobKey key = new JobKey(task);
    Staging own = new Staging(dialect, task.getConfiguration(), key.toString());
    for (String job : key.candidates()) {
      if (new CommitLog(dialect, own.commitsTable, job).state() != CommitLog.State.ABSENT) {
        return job.equals(own.job) ? own : new Staging(dialect, task.getConfiguration(), job);
      }
    }
    return own;
  }

  private String locate(Optional<String> named, String ownName) throws SQLException {
    return named.isPresent()
        ? Table.require(dialect, named.get()).sql()
        : dialect.qualify(target.table.schema, fitted(ownName));
  }

  private String fitted(String name) throws SQLException {
    int most = connection.getMetaData().getMaxTableNameLength();
    return dialect.fold(most > 0 ? Ascii.truncate(name, most, "") : name);
  }

  /** Each user has a commits table, since one user's new table is closed to the next. */
  private String userSuffix() throws SQLException {
    String user = Objects.toString(connection.getMetaData().getUserName(), "");
    return Ascii.truncate(user.replaceFirst("@.*", "").replaceAll("\\W", "_"), 40, "")
        .toLowerCase(Locale.ROOT);
  }

  public Table rowsTable() throws SQLException {
    return Table.require(dialect, rowsTable);
  }

  Table commitsTable() throws SQLException {
    return Table.require(dialect, commitsTable);
  }

  /** The staging table's columns in the order in which a writer fills them. */
  public List<Column> columnsOf(Table staging) throws SQLException {
    List<String> names = new ArrayList<>(target.columns());
    names.addAll(List.of(ATTEMPT, ROW));
    return staging.requireColumns(names);
  }

  /** The condition that a staged row was written by one of {@code attempts}. */
  static String writtenBy(List<Long> attempts) {
    return attempts.isEmpty()
        ? "1 = 0"
        : Lists.partition(attempts, MOST_IN_LIST).stream()
            .map(some -> ATTEMPT + " IN (" + Joiner.on(", ").join(some) + ")")
            .collect(joining(" OR ", "(", ")"));
  }

  void commit() throws SQLException {
    connection.commit();
  }

  /** Undoes a statement that may have lost a race, or throws {@code failure} if it may pass. */
  void rollBackAfter(SQLException failure) throws SQLException {
    if (dialect.mayPass(failure)) {
      throw failure;
    }
    try {
      connection.rollback();
    } catch (SQLException e) {
      failure.addSuppressed(e); // A failed commit may have ended the transaction.
    }
  }

  void createCommitsTable() throws SQLException {
    if (!commitsMadeInAdvance) {
      create(commitsTable, List.of(tables.createCommits(commitsTable)));
    }
  }

  void createRowsTable() throws SQLException {
    boolean created =
        !isMadeInAdvance && create(rowsTable, tables.createStaging(rowsTable, target));
    if (created && target.mode.matchesKeys() && KeyedStatements.of(dialect).needsIndex()) {
      String index = dialect.quote(fitted("formwork_keys_" + job));
      String keys = String.join(", ", target.keys);
      Jdbc.update(connection, "CREATE INDEX " + index + " ON " + rowsTable + " (" + keys + ")");
      connection.commit();
    }
  }

  /** Removes the job's staged rows and its attempts' entries, and commits. */
  void clear() throws SQLException {
    if (isMadeInAdvance) {
      dialect.allowLongStatements();
      Jdbc.update(connection, "DELETE FROM " + rowsTable + " WHERE " + writtenBy(log.writers()));
    }
    log.forgetAttempts();
    connection.commit();
    dropRowsTable();
  }

  void dropRowsTable() throws SQLException {
    if (isMadeInAdvance) {
      return;
    }
    if (dialect.has(Trait.DROP_IF_EXISTS)) {
      Jdbc.update(connection, "DROP TABLE IF EXISTS " + rowsTable);
    } else if (Table.find(dialect, rowsTable).isPresent()) {
      Jdbc.update(connection, "DROP TABLE " + rowsTable);
    }
    connection.commit();
  }

  /** Returns whether this call made the table, by the first of {@code definitions} that works. */
  private boolean create(String table, List<String> definitions) throws SQLException {
    SQLException first = null;
    for (int i = 0; Table.find(dialect, table).isEmpty(); i++) { // Another job may be quicker.
      if (i == definitions.size()) {
        throw cannotCreate(requireNonNull(first));
      }
      try {
        Jdbc.update(connection, definitions.get(i));
        new UnloggedTables(dialect).hideFromSubscribers(table);
        connection.commit();
        return true;
      } catch (SQLException e) {
        rollBackAfter(e);
        first = first == null ? e : first;
      }
    }
    new UnloggedTables(dialect).hideFromSubscribers(table);
    connection.commit();
    return false;
  }

  static SQLException cannotCreate(SQLException reason) {
    return new SQLException(
        String.format(
            "a table for staging cannot be created or dropped: %s. To do without that, have two"
                + " tables made in advance and name them in %s and %s, or set %s=true.",
            reason.getMessage(),
            WriteSettings.STAGING_TABLE,
            WriteSettings.COMMITS_TABLE,
            WriteSettings.DIRECT),
        reason.getSQLState(),
        reason);
  }
}
