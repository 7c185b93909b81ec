package dev.formwork.cli.internal.convert;

import com.google.common.collect.Lists;
import dev.formwork.cli.internal.job.CtrlC;
import dev.formwork.cli.internal.read.AnyInputFormat;
import dev.formwork.cli.internal.read.EscapedRows;
import dev.formwork.cli.internal.read.Formats;
import dev.formwork.core.internal.combine.CombinedReader;
import dev.formwork.core.internal.combine.CombinedSplit;
import dev.formwork.core.internal.combine.ReaderFactory;
import dev.formwork.core.internal.io.LiteralPaths;
import dev.formwork.core.internal.io.PlannedSplit;
import dev.formwork.core.internal.read.ForwardingReader;
import dev.formwork.core.internal.settings.Setting;
import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.core.internal.text.TypedText;
import dev.formwork.text.TextOutputFormat;
import dev.formwork.text.internal.Escapes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * {@link AnyInputFormat} for a job whose parts must be numbered in the order of its input. Hadoop
 * numbers tasks by the length of their splits, with a stable sort, so all claim the same length.
 */
public final class InOrderInputFormat extends InputFormat<Object, Object> {
  /** Whether one task reads everything. The files must then all be SequenceFiles, or none. */
  public static final Setting<Boolean> ONE_TASK =
      Setting.flag(SettingsCheck.INTERNAL_PREFIX + "cli.one-task", false);

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    List<InputSplit> ranges = new AnyInputFormat().getSplits(job);
    if (ONE_TASK.get(job.getConfiguration())) {
      return List.of(
          new CombinedSplit(Lists.transform(ranges, FileSplit.class::cast), new String[0]));
    }
    double mean =
        ranges.stream().mapToLong(range -> ((FileSplit) range).getLength()).average().orElse(0);
    List<InputSplit> splits = new ArrayList<>();
    for (InputSplit range : ranges) {
      splits.add(new Split((PlannedSplit) range, (long) mean));
    }
    return splits;
  }

  @Override
  public RecordReader<Object, Object> createRecordReader(InputSplit split, TaskAttemptContext task)
      throws IOException, InterruptedException {
    if (split instanceof CombinedSplit) {
      // An empty file says nothing of the format.
      CombinedSplit all = (CombinedSplit) split;
      int first =
          IntStream.range(0, all.getNumPaths())
              .filter(i -> all.getLength(i) > 0)
              .findFirst()
              .orElse(0);
      return interruptible(new CombinedReader<>(readersLike(all.getPath(first), task)));
    }
    return interruptible(readersLike(((FileSplit) split).getPath(), task).create(split, task));
  }

  /** Makes {@code reader} stop at Ctrl-C. */
  public static RecordReader<Object, Object> interruptible(RecordReader<Object, Object> reader) {
    return new ForwardingReader<>(reader) {
      @Override
      public boolean nextKeyValue() throws IOException, InterruptedException {
        CtrlC.check();
        return super.nextKeyValue();
      }
    };
  }

  /** Prepares the task for files of the same format as {@code file}. */
  private static ReaderFactory<Object, Object> readersLike(Path file, TaskAttemptContext task)
      throws IOException {
    noteFile(task, file);
    Configuration conf = task.getConfiguration();
    AnyInputFormat format = new AnyInputFormat();
    boolean toText =
        TextOutputFormat.class.getName().equals(conf.get(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR));
    // In text with no escapes, the tabs between fields stay tabs.
    if (!EscapedRows.areRead(conf)
        || Formats.isSequenceFile(conf, file)
        || (toText && !Escapes.IN_OUTPUT.get(conf))) {
      return format::createRecordReader;
    }
    if (toText && TypedText.isTab(conf, TextOutputFormat.SEPARATOR)) {
      EscapedRows.keepAsTheyAre(conf);
      return format::createRecordReader;
    }
    Escapes.IN_INPUT.set(conf, false);
    return (range, context) ->
        EscapedRows.unescaping(
            format.createRecordReader(range, context), ((FileSplit) range).getPath());
  }

  /** A task makes its reader first, so its mapper and its writer see what that notes here. */
  public static void noteFile(TaskAttemptContext task, Path file) {
    task.getConfiguration().set(MRJobConfig.MAP_INPUT_FILE, LiteralPaths.guard(file));
  }

  /** The file that a task reads. */
  public static Path fileOf(TaskAttemptContext task) {
    return new Path(task.getConfiguration().get(MRJobConfig.MAP_INPUT_FILE));
  }

  /** The claimed length is not serialised, so a task sees the true one. */
  static final class Split extends PlannedSplit {
    private long claimedLength = -1;

    /** For Hadoop, which then reads the fields. */
    Split() {}

    Split(PlannedSplit range, long claimedLength) throws IOException {
      super(range, range.version());
      this.claimedLength = claimedLength;
    }

    @Override
    public long getLength() {
      return claimedLength < 0 ? super.getLength() : claimedLength;
    }
  }
}
