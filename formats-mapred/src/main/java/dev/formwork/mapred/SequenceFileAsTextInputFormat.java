package dev.formwork.mapred;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Reads SequenceFiles, and gives the {@code toString()} of each key and value. */
public class SequenceFileAsTextInputFormat extends SequenceFileInputFormat<Text, Text> {
  @Override
  public RecordReader<Text, Text> getRecordReader(InputSplit split, JobConf job, Reporter reporter)
      throws IOException {
    var format = new dev.formwork.sequence.SequenceFileAsTextInputFormat();
    return new SplitReader<>(
        format::createRecordReader, split, job, reporter, Text::new, Text::new);
  }
}
