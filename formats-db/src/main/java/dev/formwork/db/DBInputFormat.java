package dev.formwork.db;

import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.jdbc.Passwords;
import dev.formwork.db.internal.plan.BoundSql;
import dev.formwork.db.internal.plan.KeyRange;
import dev.formwork.db.internal.plan.Source;
import dev.formwork.db.internal.plan.SplitPlanner;
import dev.formwork.db.internal.read.ReadSettings;
import dev.formwork.db.internal.read.RowReader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads each row of a table or query once. Keys number the rows, and values hold them.
 *
 * <p>Splits are ranges of the {@linkplain #setSplitColumn split column}, or else of the primary
 * key, with equally many rows each. With neither, the input is one split and the log says why.
 *
 * @param <T> the class that holds a row, such as {@link DBRow}
 */
public class DBInputFormat<T extends DBWritable> extends ConnectedInputFormat<T> {
  private static final String[] ALL = {"*"};

  /**
   * Makes {@code job} read a table.
   *
   * @param conditions SQL that rows must meet, or null
   * @param orderBy the order of rows within a split, or null
   * @param fieldNames columns or expressions; none means all columns
   */
  public static void setInput(
      Job job,
      Class<? extends DBWritable> inputClass,
      String tableName,
      @Nullable String conditions,
      @Nullable String orderBy,
      String... fieldNames) {
    DBConfiguration settings = configure(job, inputClass);
    settings.setInputTableName(tableName);
    settings.setInputFieldNames(fieldNames == null || fieldNames.length == 0 ? ALL : fieldNames);
    settings.setInputConditions(conditions);
    settings.setInputOrderBy(orderBy);
  }

  /**
   * Makes {@code job} read a query, in one split unless it has a {@linkplain #setSplitColumn split
   * column}.
   *
   * @param inputCountQuery counts the query's rows for the progress of a single split, or is null
   */
  public static void setInput(
      Job job,
      Class<? extends DBWritable> inputClass,
      String inputQuery,
      @Nullable String inputCountQuery) {
    DBConfiguration settings = configure(job, inputClass);
    settings.setInputQuery(inputQuery);
    settings.setInputCountQuery(inputCountQuery);
  }

  private static DBConfiguration configure(Job job, Class<? extends DBWritable> inputClass) {
    job.setInputFormatClass(DBInputFormat.class);
    DBConfiguration settings = new DBConfiguration(job.getConfiguration());
    settings.setInputClass(inputClass);
    return settings;
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    SettingsCheck.run(job.getConfiguration());
    Passwords.protect(job);
    try {
      String timeZone = readersTimeZone();
      List<InputSplit> splits = plan(Dialect.of(getConnection()), job.getConfiguration());
      splits.forEach(split -> ((DBInputSplit) split).timeZone = timeZone);
      return splits;
    } catch (SQLException e) {
      throw cannotRead(e);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      closeConnection();
    }
  }

  @Override
  public RecordReader<LongWritable, T> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException {
    return createDBRecordReader((DBInputSplit) split, context.getConfiguration());
  }

  /** Makes the reader of a split that {@link #getSplits} planned. */
  protected RecordReader<LongWritable, T> createDBRecordReader(
      DBInputSplit split, Configuration conf) throws IOException {
    @SuppressWarnings("unchecked") // The job names the class of T.
    T value = (T) ReflectionUtils.newInstance(dbConf.getInputClass(), conf);
    try {
      BoundSql sql = split.query != null ? split.query : queryOfUnplanned(split);
      return new RowReader<>(
          createConnection(), sql, split.timeZone, split, value, recordsLike(value), conf);
    } catch (SQLException e) {
      throw cannotRead(e);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** A user's record is reused, as in stock. */
  @SuppressWarnings("unchecked") // DBRow is final, so T is that or a supertype.
  private static <T extends DBWritable> Jdbc.RowMapper<T> recordsLike(T value) {
    if (value instanceof DBRow) {
      return row -> (T) ((DBRow) value).readNew(row);
    }
    return row -> {
      value.readFields(row);
      return value;
    };
  }

  /** The query that counts the rows. It evens out the splits, and never limits what is read. */
  protected @Nullable String getCountQuery() {
    try {
      String given = dbConf.getInputCountQuery();
      return given != null ? given : source().countQuery().orElse(null);
    } catch (SQLException e) {
      throw new UncheckedIOException(cannotRead(e));
    }
  }

  List<InputSplit> plan(Dialect dialect, Configuration conf) throws SQLException {
    Source source = source();
    List<InputSplit> splits = new ArrayList<>();
    List<KeyRange> ranges =
        SplitPlanner.plan(dialect, source, splitColumn(), this::getCountQuery, conf);
    for (KeyRange range : ranges) {
      DBInputSplit split = splitOf(range);
      split.query = ranges.size() == 1 ? source.selectAll() : source.select(range.condition());
      splits.add(split);
    }
    return splits;
  }

  Source source() throws SQLException {
    return source(dbConf.getInputOrderBy(), Optional.empty());
  }

  Optional<String> splitColumn() {
    return ReadSettings.SPLIT_COLUMN.get(getConf());
  }

  DBInputSplit splitOf(KeyRange range) {
    return new DBInputSplit(range.start, range.start + range.length);
  }

  BoundSql queryOfUnplanned(DBInputSplit split) throws SQLException {
    throw new SQLException(
        "a range of row numbers does not say which rows it holds. Use the splits of getSplits, or"
            + " DataDrivenDBInputFormat with conditions of your own.");
  }

  /** A record that reads and writes nothing. */
  public static class NullDBWritable implements DBWritable, Writable {
    @Override
    public void readFields(DataInput in) throws IOException {}

    @Override
    public void readFields(ResultSet row) throws SQLException {}

    @Override
    public void write(DataOutput out) throws IOException {}

    @Override
    public void write(PreparedStatement statement) throws SQLException {}
  }

  /** A range of keys, with the numbers that its rows had when it was planned. */
  public static class DBInputSplit extends InputSplit implements Writable {
    private long start;
    private long end;
    private @Nullable BoundSql query;
    private String timeZone = "";

    /** A split to be filled by {@link #readFields}. */
    public DBInputSplit() {}

    /** A split of the rows numbered from {@code start} to just before {@code end}. */
    public DBInputSplit(long start, long end) {
      this.start = start;
      this.end = end;
    }

    /** The number of the first row. */
    public long getStart() {
      return start;
    }

    /** The number of the row after the last. */
    public long getEnd() {
      return end;
    }

    /** How many rows were counted, but never 0: rows may have come since, and Spark drops those. */
    @Override
    public long getLength() throws IOException {
      return Math.max(1, end - start);
    }

    @Override
    public String[] getLocations() throws IOException {
      return new String[0];
    }

    @Override
    public void readFields(DataInput input) throws IOException {
      start = input.readLong();
      end = input.readLong();
      timeZone = Text.readString(input);
      query = input.readBoolean() ? BoundSql.read(input) : null;
    }

    @Override
    public void write(DataOutput output) throws IOException {
      output.writeLong(start);
      output.writeLong(end);
      Text.writeString(output, timeZone);
      output.writeBoolean(query != null);
      if (query != null) {
        query.write(output);
      }
    }

    @Override
    public String toString() {
      return "rows " + start + " to " + end + (query == null ? "" : ", bounds " + query.bounds);
    }
  }
}
