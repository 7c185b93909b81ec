package dev.formwork.multi.internal.input;

import dev.formwork.core.internal.combine.NestedSplits;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.read.CurrentFile;
import dev.formwork.core.internal.read.ForwardingReader;
import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.multi.internal.settings.StoredSettings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.SplitLocationInfo;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A format's own split, with what it takes to read and map it. The input's settings travel in the
 * job's configuration, once for all its splits. It is public because Tez creates it by reflection.
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls setConf and readFields before anything else.
public final class TaggedSplit extends InputSplit implements Writable, Configurable {
  private static final String SETTINGS = SettingsCheck.INTERNAL_PREFIX + "multi.planned.";

  InputSplit split;
  private int input;
  private String format;
  private String mapper;
  private Configuration conf;
  private @Nullable Configuration inputConf;

  public TaggedSplit() {}

  TaggedSplit(int input, String format, String mapper, InputSplit split, Configuration conf) {
    this.input = input;
    this.format = format;
    this.mapper = mapper;
    this.split = split;
    this.conf = conf;
  }

  public static TaggedSplit of(InputSplit split) throws IOException {
    if (!(split instanceof TaggedSplit)) {
      throw new IOException(
          "The job's input format was replaced after MultipleInputs.addInputPath, whose paths would"
              + " not be read. Set it before, or use MultipleInputs.addInput.");
    }
    return (TaggedSplit) split;
  }

  /** Whether the format's split is one or more ranges of files. */
  public boolean hasFiles() {
    return split instanceof FileSplit || split instanceof CombineFileSplit;
  }

  static void storeSettings(Configuration job, int input, Map<String, String> settings) {
    StoredSettings.putAll(job, SETTINGS + input + ".", settings);
  }

  static void forgetSettings(Configuration job) {
    job.getPropsWithPrefix(SETTINGS).keySet().forEach(key -> job.unset(SETTINGS + key));
  }

  /** The task's configuration with the input's settings: one object for reader and mapper. */
  Configuration configuration(Configuration task) {
    if (inputConf == null) {
      inputConf = withSettings(task);
    }
    return inputConf;
  }

  private Configuration withSettings(Configuration task) {
    Map<String, String> settings = StoredSettings.get(task, SETTINGS + input + ".");
    return settings.isEmpty() ? task : new InputConfiguration(task, settings);
  }

  /** The format's own reader, made to take this split and the task's context. */
  @SuppressWarnings("unchecked") // As with any input format, the mapper vouches for K and V.
  public <K, V> RecordReader<K, V> newReader(TaskAttemptContext task)
      throws IOException, InterruptedException {
    InputFormat<K, V> own =
        instantiate(format, InputFormat.class, configuration(task.getConfiguration()));
    return new ForwardingReader<>(
        own.createRecordReader(split, DelegatingMapper.readersContext(task, this))) {
      private @Nullable CurrentFile file;

      @Override
      public void initialize(InputSplit tagged, TaskAttemptContext context)
          throws IOException, InterruptedException {
        super.initialize(split, DelegatingMapper.readersContext(context, TaggedSplit.this));
        file = CurrentFile.open(split);
      }

      @Override
      public void close() throws IOException {
        Cleanup.closeAll(file, super::close);
      }
    };
  }

  Mapper<?, ?, ?, ?> newMapper(Configuration task) throws IOException {
    return instantiate(mapper, Mapper.class, configuration(task));
  }

  static <T> T instantiate(String name, Class<T> type, Configuration conf) throws IOException {
    try {
      return ReflectionUtils.newInstance(conf.getClassByName(name).asSubclass(type), conf);
    } catch (ClassNotFoundException e) {
      throw new IOException("The class " + name + " of an input is not in the job's jars.", e);
    }
  }

  @Override
  public long getLength() throws IOException, InterruptedException {
    return split.getLength();
  }

  @Override
  public String[] getLocations() throws IOException, InterruptedException {
    return split.getLocations();
  }

  @Override
  public SplitLocationInfo[] getLocationInfo() throws IOException {
    return split.getLocationInfo();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(input);
    Text.writeString(out, format);
    Text.writeString(out, mapper);
    NestedSplits.write(split, out, conf);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    input = in.readInt();
    format = Text.readString(in);
    mapper = Text.readString(in);
    split = NestedSplits.read(in, withSettings(conf));
    inputConf = null;
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public Configuration getConf() {
    return conf;
  }

  @Override
  public String toString() {
    return split.toString();
  }
}
