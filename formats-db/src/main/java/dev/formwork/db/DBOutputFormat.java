package dev.formwork.db;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.formwork.core.OutputMode;
import dev.formwork.core.internal.settings.Settings;
import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.core.internal.settings.Verbatim;
import dev.formwork.core.internal.write.Committers;
import dev.formwork.core.internal.write.SideOutputContext;
import dev.formwork.core.internal.write.Staging;
import dev.formwork.db.internal.commit.DirectCommitter;
import dev.formwork.db.internal.commit.FilesFirstCommitter;
import dev.formwork.db.internal.commit.JobKey;
import dev.formwork.db.internal.commit.OutputCheck;
import dev.formwork.db.internal.commit.StagingCommitter;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.jdbc.Passwords;
import dev.formwork.db.internal.write.AttemptWriters;
import dev.formwork.db.internal.write.RowWriter;
import dev.formwork.db.internal.write.StockInsert;
import dev.formwork.db.internal.write.Target;
import dev.formwork.db.internal.write.WriteMode;
import dev.formwork.db.internal.write.WriteSettings;
import dev.formwork.spi.NamedOutputAware;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes each key as a row of a table: exactly once, and all rows of a job or none.
 *
 * <p>Tasks fill a staging table, and the job's commit publishes the rows of one attempt of each
 * task in a single transaction. A missing table, column or right is refused at submission.
 *
 * @param <K> the class that holds a row, such as {@link DBRow}
 * @param <V> the class of the values, which are ignored
 */
public class DBOutputFormat<K extends DBWritable, V> extends OutputFormat<K, V>
    implements NamedOutputAware {
  /** The key of the mode: {@code insert}, {@code upsert}, {@code update} or {@code replace}. */
  public static final String MODE = "formwork.db.mode";

  /** The key of the columns on which an upsert or an update matches rows. */
  public static final String UPSERT_KEYS = "formwork.db.upsert-keys";

  /** The key of {@link #setAllowEmpty}. */
  public static final String ALLOW_EMPTY = "formwork.db.replace.allow-empty";

  /** The key of {@link #setAllowCascade}. */
  public static final String ALLOW_CASCADE = "formwork.db.replace.allow-cascade";

  /** The key of {@link #setKeepIdentity}. */
  public static final String KEEP_IDENTITY = "formwork.db.keep-identity";

  /** The key of {@link #setDirect(Configuration, boolean)}. */
  public static final String DIRECT = "formwork.db.direct";

  /** The key of a staging table that was made in advance. */
  public static final String STAGING_TABLE = "formwork.db.staging-table";

  /** The key of a commits table that was made in advance. */
  public static final String COMMITS_TABLE = "formwork.db.commits-table";

  /** The key of {@link #setRetrySeconds}. */
  public static final String RETRY_SECONDS = "formwork.db.retry-seconds";

  /** The database's name for itself in upper case, once this format has made a writer. */
  public String dbProductName = "DEFAULT";

  /** Makes {@code job} write the named columns of a table. */
  public static void setOutput(Job job, String tableName, String... fieldNames) throws IOException {
    job.setOutputFormatClass(DBOutputFormat.class);
    setOutput(job.getConfiguration(), tableName, fieldNames);
  }

  /** Makes {@code job} write the first {@code fieldCount} columns of a table. */
  public static void setOutput(Job job, String tableName, int fieldCount) throws IOException {
    setOutput(job, tableName, new String[fieldCount]);
  }

  /** Names the table and its columns, for engines that are given the format's class apart. */
  public static void setOutput(Configuration conf, String tableName, String... fieldNames) {
    checkArgument(fieldNames.length > 0, "Name at least one field of %s", tableName);
    conf.setBoolean(MRJobConfig.REDUCE_SPECULATIVE, false);
    JobKey.renewToken(conf);
    Verbatim.set(conf, DBConfiguration.OUTPUT_TABLE_NAME_PROPERTY, tableName);
    if (fieldNames[0] == null) {
      conf.setInt(DBConfiguration.OUTPUT_FIELD_COUNT_PROPERTY, fieldNames.length);
      conf.unset(DBConfiguration.OUTPUT_FIELD_NAMES_PROPERTY);
    } else {
      Verbatim.set(conf, DBConfiguration.OUTPUT_FIELD_NAMES_PROPERTY, String.join(",", fieldNames));
    }
  }

  /** Updates the rows whose {@code keys} match, and inserts the rest. Keys need a unique index. */
  public static void setUpsert(Configuration conf, String... keys) {
    setMode(conf, WriteMode.UPSERT, keys);
  }

  /** The same, in the configuration of {@code job}. */
  public static void setUpsert(Job job, String... keys) {
    setUpsert(job.getConfiguration(), keys);
  }

  /** Updates the rows whose {@code keys} match, and inserts none. */
  public static void setUpdate(Configuration conf, String... keys) {
    setMode(conf, WriteMode.UPDATE, keys);
  }

  /** Deletes the table's rows, in the transaction that publishes the job's. */
  public static void setReplace(Configuration conf) {
    setMode(conf, WriteMode.REPLACE);
  }

  /** The same, in the configuration of {@code job}. */
  public static void setReplace(Job job) {
    setReplace(job.getConfiguration());
  }

  /** Lets a replace that has no rows empty the table. */
  public static void setAllowEmpty(Configuration conf, boolean allow) {
    WriteSettings.ALLOW_EMPTY.set(conf, allow);
  }

  /** Lets a replace delete or change rows of other tables, by their {@code ON DELETE} rules. */
  public static void setAllowCascade(Configuration conf, boolean allow) {
    WriteSettings.ALLOW_CASCADE.set(conf, allow);
  }

  /**
   * Stores the job's own values in identity columns, as a restore must, and then moves their
   * counters past them.
   */
  public static void setKeepIdentity(Configuration conf, boolean keep) {
    WriteSettings.KEEP_IDENTITY.set(conf, keep);
  }

  /** Sets how long a commit waits for a database that is away. The default is 60 seconds. */
  public static void setRetrySeconds(Configuration conf, int seconds) {
    WriteSettings.RETRY_SECONDS.set(conf, seconds);
  }

  /**
   * Stages in two tables that were made in advance, for a user who cannot create any. Jobs may
   * share them. The manual gives their definitions.
   */
  public static void setStagingTables(
      Configuration conf, String stagingTable, String commitsTable) {
    WriteSettings.STAGING_TABLE.set(conf, Optional.of(stagingTable));
    WriteSettings.COMMITS_TABLE.set(conf, Optional.of(commitsTable));
  }

  /** The same, in the configuration of {@code job}. */
  public static void setStagingTables(Job job, String stagingTable, String commitsTable) {
    setStagingTables(job.getConfiguration(), stagingTable, commitsTable);
  }

  /**
   * Skips staging: each task commits its own rows as it closes. A retried task can then insert rows
   * twice, and a failed job leaves some.
   */
  public static void setDirect(Configuration conf, boolean direct) {
    WriteSettings.DIRECT.set(conf, direct);
  }

  /** The same, in the configuration of {@code job}. */
  public static void setDirect(Job job, boolean direct) {
    setDirect(job.getConfiguration(), direct);
  }

  /**
   * Whether the rows of a staged job that has ended are in its table. They can be though the job
   * did not succeed, if it was killed or lost its master just as it committed. Ask before running
   * such a job again. This also removes what the job left in staging.
   *
   * @throws IOException if the database cannot tell; the message says where to look later
   */
  public static boolean wasPublished(Job job) throws IOException {
    checkArgument(!WriteSettings.DIRECT.get(job.getConfiguration()), "The job is not staged");
    checkState(job.isComplete(), "The job has not ended");
    return StagingCommitter.settle(job);
  }

  private static void setMode(Configuration conf, WriteMode mode, String... keys) {
    WriteSettings.MODE.set(conf, mode);
    WriteSettings.UPSERT_KEYS.set(conf, Optional.of(String.join(",", keys)));
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    SettingsCheck.run(conf);
    Passwords.protect(job);
    // Spark checks a copy of the configuration that its tasks get, or one that its jobs share.
    if (job instanceof Job) {
      JobKey.renewToken(conf);
    }
    if (WriteSettings.DIRECT.get(conf)) {
      boolean mapsWrite = job.getNumReduceTasks() == 0;
      conf.setBoolean(
          mapsWrite ? MRJobConfig.MAP_SPECULATIVE : MRJobConfig.REDUCE_SPECULATIVE, false);
    }
    if (needsOwnCommitter(conf)
        && FileOutputFormat.getOutputPath(job) != null
        && Settings.OUTPUT_MODE.get(conf) != OutputMode.FAIL) {
      throw Staging.unsafe("the database's", "cannot commit rows and files in one step");
    }
    Committers.checkSideFiles(job);
    OutputCheck.run(conf, ownStatement(conf).isPresent());
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    boolean staged = needsOwnCommitter(context.getConfiguration());
    Path files = FileOutputFormat.getOutputPath(context);
    return staged && files != null
        ? new FilesFirstCommitter(new StagingCommitter(), files, context)
        : Committers.around(staged ? new StagingCommitter() : new DirectCommitter(), context);
  }

  @Override
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext context) throws IOException {
    RowWriter rows =
        RowWriter.open(
            context,
            productName -> {
              dbProductName = productName; // A subclass's statement may depend on it.
              return ownStatement(context.getConfiguration());
            });
    if (!(context instanceof SideOutputContext)) { // MultipleOutputs closes its own writers.
      AttemptWriters.add(context, rows);
    }
    return new DBRecordWriter(rows);
  }

  /**
   * The statement that inserts one row. A subclass that returns another must {@linkplain #setDirect
   * write directly}, since only Formwork's own can be staged.
   *
   * @param fieldNames the columns, or as many nulls for the table's first columns
   */
  public String constructQuery(String table, String[] fieldNames) {
    return StockInsert.sql(dbProductName, table, fieldNames);
  }

  @Override
  public boolean needsOwnCommitter(Configuration conf) {
    return !WriteSettings.DIRECT.get(conf);
  }

  @Override
  public String remedyWithoutCommitter() {
    return "Make it the job's own output format, or set " + WriteSettings.DIRECT + "=true.";
  }

  /** Maps and reducers alike may write a named output, so neither may run twice at once. */
  @Override
  public void prepareAsNamedOutput(Configuration job) throws IOException {
    job.setBoolean(MRJobConfig.MAP_SPECULATIVE, false);
    job.setBoolean(MRJobConfig.REDUCE_SPECULATIVE, false);
    Passwords.protectFromNowOn(job);
  }

  @Override
  public String withoutSecrets(Configuration job, String key, String value) {
    return Passwords.toStore(job, key, value);
  }

  private Optional<String> ownStatement(Configuration conf) {
    String table = Target.nameIn(conf);
    String[] fields = Target.fieldsIn(conf);
    return Optional.of(constructQuery(table, fields))
        .filter(sql -> !sql.equals(StockInsert.sql(dbProductName, table, fields)));
  }

  /** Writes keys as rows, in batches of bounded size. */
  @SuppressWarnings("ClassCanBeStatic") // Subclasses make it as an inner class, as in stock.
  public class DBRecordWriter extends RecordWriter<K, V> {
    private final @Nullable RowWriter rows;

    /** For a subclass that overrides both writing and closing. */
    public DBRecordWriter() throws SQLException {
      this.rows = null;
    }

    /** A writer that fills the caller's statement, and commits directly when it closes. */
    public DBRecordWriter(Connection connection, PreparedStatement statement) throws SQLException {
      connection.setAutoCommit(false);
      Dialect dialect = Dialect.of(connection);
      long limit = dialect.batchBytes(new Configuration(false));
      this.rows = new RowWriter(dialect, "the table", RowWriter.through(dialect, statement, limit));
    }

    private DBRecordWriter(RowWriter rows) {
      this.rows = rows;
    }

    /** The writer's connection. */
    public @Nullable Connection getConnection() {
      return rows == null ? null : rows.connection();
    }

    /** The statement that writes one row directly, or null if rows are staged. */
    public @Nullable PreparedStatement getStatement() {
      return rows == null ? null : rows.statement();
    }

    @Override
    public void write(K key, V value) throws IOException {
      requireNonNull(rows).write(key);
    }

    @Override
    public void close(TaskAttemptContext context) throws IOException {
      requireNonNull(rows).close();
    }
  }
}
