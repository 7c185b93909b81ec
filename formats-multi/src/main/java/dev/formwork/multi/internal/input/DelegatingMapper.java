package dev.formwork.multi.internal.input;

import dev.formwork.core.internal.write.ContextReporter;
import dev.formwork.multi.MultipleInputs;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;

/** The mapper of a job with {@link MultipleInputs}: runs the one that its split names. */
public final class DelegatingMapper<K1, V1, K2, V2> extends WrappedMapper<K1, V1, K2, V2> {
  @Override
  @SuppressWarnings("unchecked") // As with any mapper, the job vouches for its types.
  public void run(Mapper<K1, V1, K2, V2>.Context context) throws IOException, InterruptedException {
    TaggedSplit tag = TaggedSplit.of(context.getInputSplit());
    var mapper = (Mapper<K1, V1, K2, V2>) tag.newMapper(context.getConfiguration());
    mapper.run(new InputContext(context, tag));
  }

  /** A context that shows a reader what its mapper will see. */
  @SuppressWarnings("unchecked") // The context only passes keys and values on.
  static TaskAttemptContext readersContext(TaskAttemptContext task, TaggedSplit tag) {
    return task instanceof MapContext
        ? new DelegatingMapper<>()
        .new InputContext((MapContext<Object, Object, Object, Object>) task, tag)
        : ContextReporter.withSettings(task, tag.configuration(task.getConfiguration()));
  }

  /** Shows the format's own split, and the input's settings. */
  private final class InputContext extends WrappedMapper<K1, V1, K2, V2>.Context {
    private final InputSplit split;
    private final Configuration conf;

    InputContext(MapContext<K1, V1, K2, V2> task, TaggedSplit tag) {
      super(task);
      this.split = tag.split;
      this.conf = tag.configuration(task.getConfiguration());
    }

    @Override
    public InputSplit getInputSplit() {
      return split;
    }

    @Override
    public Configuration getConfiguration() {
      return conf;
    }
  }
}
