package dev.formwork.sequence.internal.mapfile;

import dev.formwork.sequence.internal.Header;
import dev.formwork.sequence.internal.SequenceLayout;
import dev.formwork.spi.FileLayout;
import dev.formwork.spi.RecordBuffer;
import dev.formwork.spi.RecordFile;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;

/** Writes MapFiles, and knows how the job partitioned and sorted their keys. */
public final class MapFileLayout implements FileLayout<WritableComparable<?>, Writable> {
  private static final String INDEX_INTERVAL = "io.map.index.interval";
  private static final int DEFAULT_INDEX_INTERVAL = 128;

  final Configuration conf;
  final SequenceLayout<WritableComparable<?>, Writable> data;
  final Class<?> keyClass;
  final int indexInterval;
  final KeyOrder naturalOrder;
  final Optional<String> comparator;
  final Optional<KeyOrder> jobOrder;
  final Optional<Partitioning> partitioning;
  final int partition;

  /** A layout for the task of {@code context}, whose data files start with {@code header}. */
  public MapFileLayout(TaskAttemptContext context, Header header) throws IOException {
    conf = context.getConfiguration();
    keyClass = context.getOutputKeyClass();
    if (!WritableComparable.class.isAssignableFrom(keyClass)) {
      throw new IOException(
          "A MapFile's keys must be WritableComparable, and "
              + keyClass.getName()
              + " is not. Call job.setOutputKeyClass.");
    }
    indexInterval = conf.getInt(INDEX_INTERVAL, DEFAULT_INDEX_INTERVAL);
    naturalOrder = KeyOrder.natural(conf, keyClass);
    comparator =
        Optional.ofNullable(conf.getTrimmed(MRJobConfig.KEY_COMPARATOR))
            .filter(name -> context.getMapOutputKeyClass().equals(context.getOutputKeyClass()));
    jobOrder = comparator.flatMap(name -> KeyOrder.ofComparator(context.getConfiguration(), name));

    partition = context.getTaskAttemptID().getTaskID().getId();
    int partitions = context.getNumReduceTasks();
    boolean numbered =
        context.getTaskAttemptID().getTaskType() == TaskType.REDUCE && partition < partitions;
    partitioning = numbered ? Partitioning.ofJob(conf, partitions) : Optional.empty();
    Map<String, String> numbers =
        Map.of(
            MapFileMetadata.PARTITIONS, Integer.toString(partitions),
            MapFileMetadata.PARTITION, Integer.toString(partition));
    data =
        SequenceLayout.ofObjects(
            conf,
            numbered ? header.withMetadata(numbers) : header,
            keyClass,
            context.getOutputValueClass());
  }

  @Override
  public String extension() {
    return "";
  }

  /** A partition is one MapFile, or its readers could not find it. */
  @Override
  public boolean rolls() {
    return false;
  }

  @Override
  public RecordFile<WritableComparable<?>, Writable> create(Path directory) throws IOException {
    return new MapFileWriter(this, directory);
  }

  @Override
  public void encode(WritableComparable<?> key, Writable value, RecordBuffer into)
      throws IOException {
    data.encode(key, value, into);
  }
}
