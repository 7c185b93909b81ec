package dev.formwork.hbase;

import static com.google.common.base.Preconditions.checkArgument;

import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.core.internal.write.Committers;
import dev.formwork.spi.NamedOutputAware;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;

/**
 * Writes each key, a record as {@code DBOutputFormat} takes it, as a row of an HBase table.
 *
 * <p>One field is the row key, and the others are columns of one family. Rows show as they are
 * written. Every cell bears the time of the job's submission, so an attempt that runs again writes
 * the very same cells.
 *
 * @param <K> the class that holds a row
 * @param <V> the class of the values, which are ignored
 */
public class HBaseOutputFormat<K extends DBWritable, V> extends OutputFormat<K, V>
    implements NamedOutputAware {
  /** The key of the table's name. */
  public static final String TABLE = "formwork.hbase.table";

  /** The key of the column family. */
  public static final String FAMILY = "formwork.hbase.family";

  /** The key of the field that is the row key. */
  public static final String ROW_KEY = "formwork.hbase.row-key";

  /** The key of the record's fields, with commas between them. */
  public static final String FIELDS = "formwork.hbase.fields";

  /**
   * Makes {@code job} write to a table that exists.
   *
   * @param rowKeyField which of {@code fieldNames} is the row key
   * @param fieldNames the record's fields, in the order of the parameters that it sets
   */
  public static void setOutput(
      Job job, String tableName, String family, String rowKeyField, String... fieldNames) {
    setOutput(job.getConfiguration(), tableName, family, rowKeyField, fieldNames);
    job.setOutputFormatClass(HBaseOutputFormat.class);
  }

  /** Names the table and its fields, for a named output or an engine that is given the format. */
  public static void setOutput(
      Configuration conf,
      String tableName,
      String family,
      String rowKeyField,
      String... fieldNames) {
    checkArgument(
        Stream.of(fieldNames).noneMatch(name -> name.contains(",")),
        "A field's name cannot have a comma: %s",
        List.of(fieldNames));
    HBaseSettings.TABLE.set(conf, Optional.of(tableName));
    HBaseSettings.FAMILY.set(conf, Optional.of(family));
    HBaseSettings.ROW_KEY.set(conf, Optional.of(rowKeyField));
    HBaseSettings.FIELDS.set(conf, Optional.of(String.join(",", fieldNames)));
    RowLayout.unstamp(conf);
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException, InterruptedException {
    SettingsCheck.run(job.getConfiguration());
    Committers.checkSideFiles(job);
    RowLayout.stamp(job.getConfiguration());
    TableCheck.run(job.getConfiguration(), new RowLayout(job.getConfiguration()));
    Tokens.addTo(job.getCredentials(), job.getConfiguration());
  }

  /**
   * Gets the tasks their token. This also runs when the output is declared, which may be long
   * before the job, so it fixes no time for the cells.
   */
  @Override
  public void prepareAsNamedOutput(Configuration job) throws IOException {
    if (job instanceof JobConf) {
      Tokens.addTo(((JobConf) job).getCredentials(), job);
    }
  }

  @Override
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext task) throws IOException {
    return new CellWriter<>(task.getConfiguration());
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
    return Committers.around(new NothingToCommit(), task);
  }
}
