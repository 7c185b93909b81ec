package dev.formwork.db.internal.write;

import com.google.common.base.Throwables;
import dev.formwork.db.internal.commit.OutputCheck;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.value.Parameter;
import dev.formwork.db.internal.value.RowRecorder;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.jspecify.annotations.Nullable;

/**
 * Writes records in bounded batches, on a connection that it owns. Once a batch has failed, so does
 * every later call: a mapper that swallows the exception cannot make its task succeed.
 */
public final class RowWriter implements Closeable {
  private final Dialect dialect;
  private final String table;
  private final RowRecorder recorder;
  private final Destination destination;
  private @Nullable IOException failure;
  private boolean closed;

  public RowWriter(Dialect dialect, String table, Destination destination) {
    this.dialect = dialect;
    this.table = table;
    this.recorder =
        new RowRecorder(destination.fields(), destination.addedFields(), dialect.connection);
    this.destination = destination;
  }

  /**
   * The writer of a task, in the job's mode.
   *
   * @param ownStatement given the database's name, a subclass's statement in place of INSERT
   */
  public static RowWriter open(
      TaskAttemptContext task, Function<String, Optional<String>> ownStatement) throws IOException {
    Configuration conf = task.getConfiguration();
    String table = Target.nameIn(conf);
    try {
      Connection connection = WriteConnections.open(conf);
      try {
        Dialect dialect = Dialect.of(connection);
        Optional<String> own = ownStatement.apply(dialect.productName);
        OutputCheck.checkSettings(conf, own.isPresent());
        return new RowWriter(dialect, table, destination(dialect, task, own));
      } catch (SQLException | IOException | RuntimeException e) {
        Jdbc.closeAfter(e, connection);
        throw e;
      }
    } catch (SQLException e) {
      throw Jdbc.failure("Cannot write to " + table, e);
    }
  }

  private static Destination destination(
      Dialect dialect, TaskAttemptContext task, Optional<String> own) throws SQLException {
    Configuration conf = task.getConfiguration();
    Connection connection = dialect.connection;
    long limit = dialect.batchBytes(conf);
    if (!WriteSettings.DIRECT.get(conf)) {
      return StagedRows.open(dialect, task, limit);
    }
    if (own.isPresent()) {
      return through(dialect, connection.prepareStatement(own.get()), limit);
    }
    if (StockInsert.isUsed(dialect, conf)) {
      String[] fields = Target.fieldsIn(conf);
      String insert = StockInsert.sql(dialect.productName, Target.nameIn(conf), fields);
      return new InsertBatch(dialect, connection.prepareStatement(insert), fields.length, limit);
    }
    Destination rows = directlyTo(dialect, new Target(dialect, conf), limit);
    connection.commit(); // SQLite does not wait for a lock in a transaction that has read.
    return rows;
  }

  /** Rows for a statement that a subclass wrote. */
  public static Destination through(Dialect dialect, PreparedStatement statement, long limit)
      throws SQLException {
    int width = statement.getParameterMetaData().getParameterCount();
    return new InsertBatch(dialect, statement, width, limit);
  }

  /** COPY is not for users' tables: it skips their rules, and overrides generated identities. */
  private static Destination directlyTo(Dialect dialect, Target target, long limit)
      throws SQLException {
    int width = target.columns().size();
    if (!target.mode.matchesKeys()) {
      return new InsertBatch(dialect, target::insert, width, limit);
    }
    // An upsert may meet a key only once in a statement.
    Optional<String> upsert = target.store(InsertBatch.values(1, width));
    return upsert.isPresent()
        ? new InsertBatch(dialect, dialect.connection.prepareStatement(upsert.get()), width, limit)
        : new UpdatedRows(dialect, target, limit);
  }

  public Connection connection() {
    return dialect.connection;
  }

  public @Nullable PreparedStatement statement() {
    return destination.statement();
  }

  public synchronized void write(DBWritable record) throws IOException {
    checkUsable();
    if (closed) {
      throw new IOException("The writer of " + table + " is closed");
    }
    if (record instanceof CheckedRows) {
      writeChecked((CheckedRows) record);
      return;
    }
    Parameter[] row;
    try {
      row = recorder.record(record);
    } catch (SQLException e) {
      throw Jdbc.failure("Cannot write a record to " + table, e);
    }
    try {
      destination.write(row);
    } catch (SQLException | RuntimeException | Error e) {
      throw fail(e);
    }
  }

  private void writeChecked(CheckedRows checked) throws IOException {
    if (destination instanceof StagedRows) {
      try {
        checked.stage((StagedRows) destination, recorder, 0, checked.rows.size());
      } catch (SQLException | RuntimeException | Error e) {
        throw fail(e);
      }
    } else {
      for (DBWritable row : checked.rows) {
        write(row);
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    checkUsable();
    if (!closed) {
      closed = true;
      try {
        destination.finish();
        if (!connection().getAutoCommit()) { // Some databases have no transactions.
          connection().commit();
        }
        connection().close();
      } catch (SQLException | RuntimeException | Error e) {
        throw fail(e);
      }
    }
  }

  /** Undoes what is not committed. */
  public synchronized void abandon() {
    if (!closed && failure == null) {
      fail(new SQLException("the attempt was aborted"));
    }
  }

  private void checkUsable() throws IOException {
    if (failure != null) {
      throw new IOException(failure.getMessage(), failure);
    }
  }

  private IOException fail(Throwable cause) {
    SQLException reason =
        cause instanceof SQLException ? (SQLException) cause : new SQLException(cause);
    failure = Jdbc.failure("Cannot write to " + table, dialect.explain(reason));
    Jdbc.closeAfter(failure, connection());
    Throwables.throwIfInstanceOf(cause, Error.class);
    return failure;
  }
}
