package dev.formwork.db.internal.write;

import dev.formwork.db.internal.commit.Attempts;
import dev.formwork.db.internal.commit.Staging;
import dev.formwork.db.internal.dialect.Column;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.Table;
import dev.formwork.db.internal.value.Parameter;
import dev.formwork.db.internal.value.RowRecorder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;

/**
 * Rows that go to the staging table, marked with their attempt. Each batch is committed, so that an
 * attempt that hangs holds no lock against the job's commit.
 */
final class StagedRows implements Destination {
  private final Connection connection;
  final Staging staging;
  private final String entry;
  private final Table table;
  private final long limit;
  private final int fields;
  private final long attempt;
  private InsertBatch inserts;
  private RowBatch batch;
  private long rows;

  private StagedRows(Staging staging, TaskAttemptContext task, long limit) throws SQLException {
    this.connection = staging.dialect.connection;
    this.staging = staging;
    this.table = staging.rowsTable();
    this.limit = limit;
    this.inserts = newInserts();
    this.batch = staging.dialect.bulkPath(staging, table, inserts);
    this.fields = staging.target.columns().size();
    connection.commit(); // SQLite does not wait for a lock in a transaction that has read.
    this.attempt = Attempts.open(staging, task);
    this.entry = staging.log.openWriter(attempt);
    connection.commit();
  }

  static Destination open(Dialect dialect, TaskAttemptContext task, long limit)
      throws SQLException {
    Staging staging = Staging.ofTask(dialect, task);
    if (Attempts.isJobOpen(staging, task)) {
      return new StagedRows(staging, task, limit);
    }
    dialect.connection.commit();
    // A master runs this task again, not knowing that the one before it had published.
    int fields = staging.target.columns().size();
    return () -> fields;
  }

  @Override
  public int fields() {
    return fields;
  }

  @Override
  public int addedFields() {
    return 2;
  }

  @Override
  public void write(Parameter[] row) throws SQLException {
    if (batch.add(marked(row))) {
      batch.sendAndCommit(connection);
    }
  }

  @Override
  public void finish() throws SQLException {
    batch.send();
    staging.log.closeWriter(entry, rows);
  }

  /**
   * Sends {@code records} and waits for the database's verdict. Not to be mixed with {@link
   * #write}.
   *
   * @param keep whether to commit them if all are taken
   * @return why a value was refused, in which case none of them is staged
   */
  Optional<SQLException> tryAll(
      List<? extends DBWritable> records, RowRecorder recorder, boolean keep) throws SQLException {
    if (!batch.checksValues()) {
      batch = inserts;
    }
    long before = rows;
    Optional<SQLException> refusal = Optional.empty();
    try {
      for (DBWritable record : records) {
        if (batch.add(marked(recorder.record(record)))) {
          batch.send();
        }
      }
      batch.send();
    } catch (SQLException e) {
      if (!staging.dialect.isBadValue(e)) {
        throw e;
      }
      refusal = Optional.of(e);
    }
    if (keep && refusal.isEmpty()) {
      connection.commit();
    } else {
      connection.rollback();
      rows = before;
    }
    if (refusal.isPresent()) { // Drivers keep, drop or close a statement's batch when it fails.
      boolean bulk = !batch.equals(inserts);
      inserts.close();
      inserts = newInserts();
      batch = bulk ? staging.dialect.bulkPath(staging, table, inserts) : inserts;
    }
    return refusal;
  }

  private InsertBatch newInserts() throws SQLException {
    List<Column> columns = staging.columnsOf(table);
    return new InsertBatch(
        staging.dialect, values -> table.insert(columns, values), columns.size(), limit);
  }

  private Parameter[] marked(Parameter[] row) {
    row[fields].set(attempt);
    row[fields + 1].set(rows++);
    return row;
  }
}
