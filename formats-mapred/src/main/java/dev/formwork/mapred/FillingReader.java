package dev.formwork.mapred;

import static java.util.Objects.requireNonNull;

import dev.formwork.core.internal.combine.CombinedReader;
import dev.formwork.core.internal.combine.ReaderFactory;
import dev.formwork.core.internal.concurrent.Threads;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.read.ForwardingReader;
import dev.formwork.sequence.internal.ObjectReader;
import dev.formwork.sequence.internal.SequenceReader;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.CombineFileSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Decodes the records of SequenceFiles straight into the caller's objects, with no copy. */
final class FillingReader<K, V> extends SplitReader<K, V> {

  private final Target<K, V> target;

  FillingReader(InputSplit split, JobConf job, Reporter reporter) throws IOException {
    this(new Target<>(), split, job, reporter);
  }

  private FillingReader(Target<K, V> target, InputSplit split, JobConf job, Reporter reporter)
      throws IOException {
    super(
        (whole, context) -> new CombinedReader<>(target),
        split,
        job,
        reporter,
        () -> create(target.keyClass, job),
        () -> create(target.valueClass, job));
    this.target = target;
    // The caller makes its objects before it reads, and the first file may name no classes.
    Path[] files =
        split instanceof CombineFileSplit ? ((CombineFileSplit) split).getPaths() : new Path[0];
    for (int i = 1; i < files.length && target.keyClass.isEmpty(); i++) {
      FileSplit head = new FileSplit(files[i], 0, 0, new String[0]);
      Cleanup.orClose(
              this,
              () -> Threads.call(() -> target.open(head, Contexts.ofTask(job, Reporter.NULL))))
          .close();
    }
  }

  @SuppressWarnings("unchecked") // With no class there is no record, so any object will do.
  private static <T> T create(Optional<Class<T>> type, JobConf job) {
    return type.isEmpty() ? (T) NullWritable.get() : ReflectionUtils.newInstance(type.get(), job);
  }

  @Override
  boolean readInto(K key, V value) throws IOException, InterruptedException {
    target.key = key;
    target.value = value;
    return reader.nextKeyValue();
  }

  /** Makes each range's reader fill the caller's objects, and notes the classes that it finds. */
  private static final class Target<K, V> implements ReaderFactory<K, V> {
    Optional<Class<K>> keyClass = Optional.empty();
    Optional<Class<V>> valueClass = Optional.empty();
    @Nullable K key;
    @Nullable V value;

    @Override
    public RecordReader<K, V> create(
        org.apache.hadoop.mapreduce.InputSplit range, TaskAttemptContext task) throws IOException {
      ObjectReader<K, V> objects =
          new ObjectReader<>(task.getConfiguration(), SequenceReader.open(task, (FileSplit) range));
      keyClass = keyClass.or(objects::keyClass);
      valueClass = valueClass.or(objects::valueClass);
      return new ForwardingReader<>(objects) {
        @Override
        public boolean nextKeyValue() throws IOException {
          return objects.fill(requireNonNull(key), requireNonNull(value));
        }
      };
    }
  }
}
