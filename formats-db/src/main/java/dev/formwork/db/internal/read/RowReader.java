package dev.formwork.db.internal.read;

import dev.formwork.db.DBInputFormat;
import dev.formwork.db.DBRow;
import dev.formwork.db.internal.dialect.Database;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.jdbc.TimeZones;
import dev.formwork.db.internal.plan.BoundSql;
import dev.formwork.db.internal.plan.Source;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one split's query, on a connection that it owns. */
public final class RowReader<T> extends RecordReader<LongWritable, T> {
  private final Connection connection;
  private final BoundSql query;

  /** That of the session that planned, as {@link TimeZones#of} gave it. */
  private final String timeZone;

  private final Jdbc.RowMapper<T> records;
  private final Configuration conf;
  private final long firstKey;
  private final long plannedRows;
  private final LongWritable key = new LongWritable();
  private @Nullable ResultSet results;
  private T value;
  private long rows;
  private boolean ended;

  /** {@code empty} is the value until {@code records} has made the first. */
  public RowReader(
      Connection connection,
      BoundSql query,
      String timeZone,
      DBInputFormat.DBInputSplit split,
      T empty,
      Jdbc.RowMapper<T> records,
      Configuration conf) {
    this.connection = connection;
    this.query = query;
    this.timeZone = timeZone;
    this.records = records;
    this.conf = conf;
    this.firstKey = split.getStart();
    this.plannedRows = split.getEnd() - split.getStart();
    this.value = empty;
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() throws IOException {
    try {
      if (results == null) {
        results = run();
      }
      if (ended || !results.next()) {
        ended = true;
        return false;
      }
      value = records.map(results);
      key.set(firstKey + rows++);
      return true;
    } catch (SQLException e) {
      String after = rows == 0 ? "" : " after " + rows + " rows of a split";
      throw Jdbc.failure("Cannot read " + Source.nameIn(conf) + after, e);
    }
  }

  /** Runs the query in the job's time zone and snapshot. */
  private ResultSet run() throws SQLException {
    Dialect dialect = Dialect.of(connection);
    TimeZones.apply(connection, timeZone);
    Snapshot.join(connection, conf);
    // A user's own record class gets the types that it asked for, and no text in their place.
    for (String form :
        value instanceof DBRow ? dialect.faithfulForms(query.sql) : List.<String>of()) {
      try {
        return execute(form, dialect);
      } catch (SQLException e) { // Not every statement that gives rows can be a subquery.
        Jdbc.recoverFromUnknownSql(connection, e);
      }
    }
    ResultSet plain = execute(query.sql, dialect);
    Snapshot.checkTables(connection, conf);
    return plain;
  }

  private ResultSet execute(String sql, Dialect dialect) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    dialect.stream(statement, ReadSettings.FETCH_ROWS.get(conf));
    Jdbc.bind(statement, query.bounds);
    return statement.executeQuery();
  }

  @Override
  public LongWritable getCurrentKey() {
    return key;
  }

  @Override
  public T getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() {
    return ended ? 1 : plannedRows == 0 ? 0 : Math.min(1, rows / (float) plannedRows);
  }

  @Override
  public void close() throws IOException {
    try (connection) {
      if (connection.isClosed() || connection.getAutoCommit()) {
        return;
      }
      if (ended && results != null) {
        results.getStatement().close(); // A procedure's call may have more results.
        connection.commit();
      } else if (Database.of(connection) == Database.MARIADB) {
        connection.abort(Runnable::run); // Any other call would first read the result to its end.
      } else {
        connection.rollback();
      }
    } catch (SQLException e) {
      throw Jdbc.failure("Cannot close the connection that read " + Source.nameIn(conf), e);
    }
  }
}
