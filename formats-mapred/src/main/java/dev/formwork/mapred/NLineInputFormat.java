package dev.formwork.mapred;

import dev.formwork.core.internal.engine.CountingPlanner;
import dev.formwork.core.internal.list.Subdirectories;
import dev.formwork.mapred.internal.RangeSplit;
import dev.formwork.text.internal.LineSplits;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;

/** Gives each map N lines, as {@link dev.formwork.text.NLineInputFormat} does. */
public class NLineInputFormat extends RecordInputFormat<LongWritable, Text> {

  /** Creates the format. */
  public NLineInputFormat() {
    super(new dev.formwork.text.NLineInputFormat());
  }

  /** The range that owns the lines in the {@code length} bytes from {@code begin}. */
  protected static FileSplit createFileSplit(Path fileName, long begin, long length) {
    return new FileSplit(CountingPlanner.rangeOwning(fileName, begin, length));
  }

  /** Plans by lines alone, whatever {@code numSplits} is. */
  @Override
  public InputSplit[] getSplits(JobConf job, int numSplits) throws IOException {
    List<FileStatus> files = Subdirectories.dropOrRefuse(job, List.of(listStatus(job)));
    return LineSplits.of(getClass(), job, files).stream()
        .map(RangeSplit::new)
        .toArray(FileSplit[]::new);
  }
}
