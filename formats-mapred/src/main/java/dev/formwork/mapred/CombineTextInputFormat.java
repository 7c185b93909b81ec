package dev.formwork.mapred;

import dev.formwork.core.ReadsAnySplit;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Reads the lines of many files in a split, as {@link dev.formwork.text.CombineTextInputFormat}.
 */
public class CombineTextInputFormat extends CombineFileInputFormat<LongWritable, Text> {
  private static final dev.formwork.text.CombineTextInputFormat FORMAT =
      new dev.formwork.text.CombineTextInputFormat();

  /** Creates the format. */
  public CombineTextInputFormat() {
    super(FORMAT);
  }

  @Override
  @ReadsAnySplit
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return new SplitReader<>(
        FORMAT::createRecordReader, split, job, reporter, LongWritable::new, Text::new);
  }
}
