package dev.formwork.db;

import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.jdbc.TimeZones;
import dev.formwork.db.internal.plan.BoundSql;
import dev.formwork.db.internal.plan.KeyRange;
import dev.formwork.db.internal.plan.Source;
import dev.formwork.db.internal.plan.SplitPlanner;
import dev.formwork.db.internal.plan.TableSource;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.db.DBSplitter;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.jspecify.annotations.Nullable;

/**
 * A {@link DBInputFormat} whose {@code setInput} names the column to split on, and whose keys count
 * from 0 in each split.
 *
 * @param <T> the class that holds a row, such as {@link DBRow}
 */
public class DataDrivenDBInputFormat<T extends DBWritable> extends DBInputFormat<T> {
  /** Marks the places in a query where each split's condition goes. */
  public static final String SUBSTITUTE_TOKEN = "$CONDITIONS";

  /**
   * Makes {@code job} read a table.
   *
   * @param conditions SQL that rows must meet, or null
   * @param splitBy the column to split on, or null for the primary key
   * @param fieldNames columns or expressions; none means all columns
   */
  public static void setInput(
      Job job,
      Class<? extends DBWritable> inputClass,
      String tableName,
      @Nullable String conditions,
      @Nullable String splitBy,
      String... fieldNames) {
    DBInputFormat.setInput(job, inputClass, tableName, conditions, splitBy, fieldNames);
    job.setInputFormatClass(DataDrivenDBInputFormat.class);
  }

  /**
   * Makes {@code job} read a query.
   *
   * @param inputQuery a query, best with {@value #SUBSTITUTE_TOKEN} in its WHERE clause
   * @param inputBoundingQuery see {@link #setBoundingQuery}
   */
  public static void setInput(
      Job job,
      Class<? extends DBWritable> inputClass,
      String inputQuery,
      @Nullable String inputBoundingQuery) {
    DBInputFormat.setInput(job, inputClass, inputQuery, null);
    setBoundingQuery(job.getConfiguration(), inputBoundingQuery);
    job.setInputFormatClass(DataDrivenDBInputFormat.class);
  }

  /**
   * Sets a query such as {@code SELECT MIN(id), MAX(id) FROM t}. It names the column that an input
   * query is split on, and the rows whose values even out the splits. It never limits what is read.
   */
  public static void setBoundingQuery(Configuration conf, @Nullable String query) {
    new DBConfiguration(conf).setInputBoundingQuery(query);
  }

  /**
   * A splitter to plan with in place of Formwork's planner, or null, which is the default. It gets
   * the row of {@link #getBoundingValsQuery}, and must make {@link DataDrivenDBInputSplit}s.
   *
   * @param sqlDataType the split column's type, from {@link java.sql.Types}
   */
  protected @Nullable DBSplitter getSplitter(int sqlDataType) {
    return null;
  }

  /** The query for the split column's least and greatest value, or null if none can be made. */
  protected @Nullable String getBoundingValsQuery() {
    String given = dbConf.getInputBoundingQuery();
    Optional<String> column = splitColumn();
    if (given != null || dbConf.getInputQuery() != null || column.isEmpty()) {
      return given;
    }
    try {
      TableSource table = (TableSource) source();
      return String.format(
          "SELECT MIN(%1$s), MAX(%1$s) FROM %2$s", table.resolve(column.get()), table.rows);
    } catch (SQLException e) {
      throw new UncheckedIOException(cannotRead(e));
    }
  }

  @Override
  List<InputSplit> plan(Dialect dialect, Configuration conf) throws SQLException {
    Optional<String> column = splitColumn();
    // Most types have no splitter of their own, and some have no MIN: so ask first.
    boolean hasSplitter =
        Stream.of(JDBCType.values())
            .anyMatch(type -> getSplitter(type.getVendorTypeNumber()) != null);
    String bounding = hasSplitter && column.isPresent() ? getBoundingValsQuery() : null;
    if (bounding == null || SplitPlanner.splitsWanted(conf) == 1) {
      return super.plan(dialect, conf);
    }
    try (PreparedStatement statement =
            dialect.connection.prepareStatement(dialect.embed(bounding));
        ResultSet bounds = statement.executeQuery()) {
      DBSplitter splitter = getSplitter(bounds.getMetaData().getColumnType(1));
      if (splitter == null || !bounds.next()) {
        return super.plan(dialect, conf);
      }
      return splitter.split(conf, bounds, column.orElseThrow());
    }
  }

  @Override
  String readersTimeZone() throws SQLException {
    return TimeZones.of(getConnection());
  }

  @Override
  Source source() throws SQLException {
    boolean isQuery = dbConf.getInputQuery() != null;
    return source(null, Optional.ofNullable(isQuery ? getBoundingValsQuery() : null));
  }

  @Override
  Optional<String> splitColumn() {
    return super.splitColumn().or(() -> Optional.ofNullable(dbConf.getInputOrderBy()));
  }

  @Override
  DBInputSplit splitOf(KeyRange range) {
    return new DataDrivenDBInputSplit(range.lower.sql, range.upper.sql, range.length);
  }

  @Override
  BoundSql queryOfUnplanned(DBInputSplit split) throws SQLException {
    DataDrivenDBInputSplit clauses = (DataDrivenDBInputSplit) split;
    try {
      String both = "(" + clauses.lowerClause + ") AND (" + clauses.upperClause + ")";
      return source().select(new BoundSql(Dialect.of(getConnection()).embed(both)));
    } finally {
      closeConnection();
    }
  }

  /** The rows that meet two SQL conditions. */
  public static class DataDrivenDBInputSplit extends DBInputSplit {
    private String lowerClause;
    private String upperClause;

    /** A split to be filled by {@link #readFields}. */
    public DataDrivenDBInputSplit() {
      this("", "");
    }

    /** A split of the rows that meet both conditions. */
    public DataDrivenDBInputSplit(String lower, String upper) {
      this(lower, upper, 0);
    }

    private DataDrivenDBInputSplit(String lower, String upper, long rows) {
      super(0, rows);
      this.lowerClause = lower;
      this.upperClause = upper;
    }

    /** The condition on the lower side. In a planned split, {@code ?} stands for the bound. */
    public String getLowerClause() {
      return lowerClause;
    }

    /** The condition on the upper side. In a planned split, {@code ?} stands for the bound. */
    public String getUpperClause() {
      return upperClause;
    }

    @Override
    public void readFields(DataInput input) throws IOException {
      super.readFields(input);
      lowerClause = Text.readString(input);
      upperClause = Text.readString(input);
    }

    @Override
    public void write(DataOutput output) throws IOException {
      super.write(output);
      Text.writeString(output, lowerClause);
      Text.writeString(output, upperClause);
    }
  }
}
