package dev.formwork.db;

import static java.util.stream.Collectors.toList;

import dev.formwork.db.internal.dialect.Database;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.ResultColumn;
import dev.formwork.db.internal.jdbc.Connections;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.jdbc.TimeZones;
import dev.formwork.db.internal.plan.QuerySource;
import dev.formwork.db.internal.plan.Source;
import dev.formwork.db.internal.plan.TableSource;
import dev.formwork.db.internal.read.ReadSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.db.OracleDBRecordReader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The settings and connections of a {@link DBInputFormat}, as its subclasses see them.
 *
 * @param <T> the class that holds a row
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls setConf before anything else.
public abstract class ConnectedInputFormat<T> extends InputFormat<LongWritable, T>
    implements Configurable {
  /** The key of {@link #setSplits}. */
  public static final String SPLITS = "formwork.db.splits";

  /** The key of {@link #setSplitColumn}. */
  public static final String SPLIT_COLUMN = "formwork.db.split-column";

  /** The key of {@link #setFetchRows}. */
  public static final String FETCH_ROWS = "formwork.db.fetch-rows";

  private static final Logger LOG = LoggerFactory.getLogger(DBInputFormat.class);

  /** The settings of the job. */
  protected DBConfiguration dbConf;

  /** The table to read, unless a query is. */
  protected @Nullable String tableName;

  /** The fields to read from the table. */
  protected String @Nullable [] fieldNames;

  /** The condition that the table's rows must meet. */
  protected @Nullable String conditions;

  /** The connection for planning, from the first {@code getConnection()} until it is closed. */
  protected @Nullable Connection connection;

  /** The database's name for itself in upper case, once a connection was made. */
  protected String dbProductName = "DEFAULT";

  ConnectedInputFormat() {}

  /** Sets how many splits to plan. The default is {@code mapreduce.job.maps}. */
  public static void setSplits(Configuration conf, int splits) {
    ReadSettings.SPLITS.set(conf, Optional.of(splits));
  }

  /** As {@link #setSplits(Configuration, int)}. */
  public static void setSplits(Job job, int splits) {
    setSplits(job.getConfiguration(), splits);
  }

  /** Splits on a column of any ordered type, best an indexed one, in place of the primary key. */
  public static void setSplitColumn(Configuration conf, String column) {
    ReadSettings.SPLIT_COLUMN.set(conf, Optional.of(column));
  }

  /** As {@link #setSplitColumn(Configuration, String)}. */
  public static void setSplitColumn(Job job, String column) {
    setSplitColumn(job.getConfiguration(), column);
  }

  /** Sets how many rows a task holds in memory at a time. The default is 2,000. */
  public static void setFetchRows(Configuration conf, int rows) {
    ReadSettings.FETCH_ROWS.set(conf, rows);
  }

  /** As {@link #setFetchRows(Configuration, int)}. */
  public static void setFetchRows(Job job, int rows) {
    setFetchRows(job.getConfiguration(), rows);
  }

  @Override
  public void setConf(Configuration conf) {
    dbConf = new DBConfiguration(conf);
    tableName = dbConf.getInputTableName();
    fieldNames = dbConf.getInputFieldNames();
    conditions = dbConf.getInputConditions();
  }

  @Override
  public Configuration getConf() {
    return dbConf.getConf();
  }

  /** The settings of the job. */
  public DBConfiguration getDBConf() {
    return dbConf;
  }

  /** The connection for planning, which is opened on first use. */
  public Connection getConnection() {
    if (connection == null) {
      connection = createConnection();
    }
    return connection;
  }

  /**
   * Opens a connection, for planning or for a reader.
   *
   * @throws UncheckedIOException if that fails
   */
  public Connection createConnection() {
    try {
      Connection opened = Connections.openToRead(getConf(), dbConf.getInputClass());
      dbProductName = Dialect.of(opened).productName;
      return opened;
    } catch (SQLException e) {
      throw new UncheckedIOException(cannotRead(e));
    }
  }

  /** The database's name for itself, in upper case. */
  public String getDBProductName() {
    if (dbProductName.equals("DEFAULT") && connection == null) {
      getConnection();
      closeConnection();
    }
    return dbProductName;
  }

  /**
   * The names of the input's columns, as the database spells them. None if its driver cannot tell
   * them without running the query.
   */
  public List<String> getColumnNames() throws IOException {
    return describeColumns(column -> column.label);
  }

  /** The {@link java.sql.Types} of the columns that {@link #getColumnNames} names. */
  public List<Integer> getColumnTypes() throws IOException {
    return describeColumns(column -> column.jdbcType);
  }

  private <P> List<P> describeColumns(Function<ResultColumn, P> property) throws IOException {
    try {
      String query = source(null, Optional.empty()).selectAll().sql;
      return ResultColumn.of(getConnection(), query).stream().map(property).collect(toList());
    } catch (SQLException e) {
      throw cannotRead(e);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      closeConnection();
    }
  }

  /** Closes the connection for planning, if it is open. */
  protected void closeConnection() {
    Connection open = connection;
    connection = null;
    try {
      if (open != null) {
        Jdbc.rollBackAndClose(open);
      }
    } catch (SQLException e) {
      LOG.warn("Cannot close the connection that planned the splits", e);
    }
  }

  /** Stock reads Oracle in the zone of a key of its own, and any other database in the JVM's. */
  String readersTimeZone() throws SQLException {
    boolean stated = TimeZones.SETTING.get(getConf()).isPresent();
    return !stated && Database.of(getConnection()) == Database.ORACLE
        ? getConf().get(OracleDBRecordReader.SESSION_TIMEZONE_KEY, "GMT")
        : TimeZones.of(getConnection());
  }

  final Source source(@Nullable String order, Optional<String> boundingQuery) throws SQLException {
    Dialect dialect = Dialect.of(getConnection());
    String query = dbConf.getInputQuery();
    if (query != null) {
      return new QuerySource(dialect, query, boundingQuery);
    }
    if (tableName == null) {
      throw new SQLException("the job names no table or query. Call setInput.");
    }
    return new TableSource(dialect, tableName.trim(), fieldNames, conditions, order);
  }

  final IOException cannotRead(SQLException e) {
    return Jdbc.failure("Cannot read " + Source.nameIn(getConf()), e);
  }
}
