package dev.formwork.mapred;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Reads the serialised bytes of keys and values, whose classes need not be on the classpath. */
public class SequenceFileAsBinaryInputFormat
    extends SequenceFileInputFormat<BytesWritable, BytesWritable> {
  @Override
  public RecordReader<BytesWritable, BytesWritable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    var format = new dev.formwork.sequence.SequenceFileAsBinaryInputFormat();
    return new SplitReader<>(
        format::createRecordReader, split, job, reporter, BytesWritable::new, BytesWritable::new);
  }
}
