package dev.formwork.join;

import static java.util.stream.Collectors.joining;

import dev.formwork.core.internal.combine.MeteredReader;
import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.join.internal.mapside.ExpressionParser;
import dev.formwork.join.internal.mapside.JoinPlanner;
import dev.formwork.join.internal.mapside.JoinReader;
import dev.formwork.join.internal.mapside.PathList;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.join.TupleWritable;

/**
 * Joins sources that are sorted and partitioned alike, with one map for each partition.
 *
 * <p>{@link #JOIN_EXPR} holds an expression of {@code inner}, {@code outer}, {@code override} and
 * {@code tbl}, which the {@code compose} methods write. Partitions pair up by the numbers in their
 * files' names. A source that is not sorted fails its task.
 *
 * @param <K> the type of the keys
 */
@SuppressWarnings("rawtypes") // These are stock's signatures.
public class CompositeInputFormat<K extends WritableComparable>
    extends InputFormat<K, TupleWritable> {
  /** The key of the expression. */
  public static final String JOIN_EXPR = "mapreduce.join.expr";

  /** The key of the {@code WritableComparator} that the sources are sorted by, if there is one. */
  public static final String JOIN_COMPARATOR = "mapreduce.join.keycomparator";

  /** The expression for one source. Commas outside braces separate several paths or globs. */
  public static String compose(Class<? extends InputFormat> inf, String path) {
    return "tbl(" + inf.getName() + "," + ExpressionParser.quote(path) + ")";
  }

  /** The expression that joins the sources in {@code path} with the operation {@code op}. */
  public static String compose(String op, Class<? extends InputFormat> inf, String... path) {
    return Stream.of(path).map(each -> compose(inf, each)).collect(joining(",", op + "(", ")"));
  }

  /** The same for one path or glob per source, in which a comma is part of the name. */
  public static String compose(String op, Class<? extends InputFormat> inf, Path... path) {
    return compose(op, inf, Stream.of(path).map(PathList::of).toArray(String[]::new));
  }

  /** Checks the expression in {@code conf}. An error names the position. */
  public void setFormat(Configuration conf) throws IOException {
    addDefaults();
    ExpressionParser.parse(conf);
  }

  /** Called by {@link #setFormat}, as in stock. The operations are built in, so it does nothing. */
  protected void addDefaults() {}

  /** Plans one split for each partition. It is a {@code CompositeInputSplit}, as in stock. */
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    SettingsCheck.run(conf);
    setFormat(conf);
    return JoinPlanner.plan(job);
  }

  /** As in stock, the values under an outermost {@code override} are its sources', not tuples. */
  @Override
  public RecordReader<K, TupleWritable> createRecordReader(
      InputSplit split, TaskAttemptContext taskContext) throws IOException, InterruptedException {
    setFormat(taskContext.getConfiguration());
    return new MeteredReader<>((part, task) -> new JoinReader<>());
  }
}
