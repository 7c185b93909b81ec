package dev.formwork.multi.internal.route;

import dev.formwork.core.internal.settings.Settings;
import dev.formwork.core.internal.write.BaseName;
import dev.formwork.core.internal.write.OutputFiles.Creation;
import dev.formwork.core.internal.write.RollingFile;
import dev.formwork.multi.MultipleOutputs;
import dev.formwork.multi.internal.input.InputConfiguration;
import dev.formwork.multi.internal.wrap.BaseFormat;
import dev.formwork.spi.FileLayout;
import dev.formwork.spi.LayoutOutputFormat;
import dev.formwork.spi.RecordFile;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A named output, or the job's own format, under one state of the task's settings. It does once
 * what the base paths that are first written in that state share: finding the format and its
 * layout.
 */
final class Destination {
  private static final Logger LOG = LoggerFactory.getLogger(MultipleOutputs.class);

  private final @Nullable String name;
  private final DestinationContext context;
  private final Map<String, String> ownSettings;

  /** What the task has changed since the context was made, and over that the output's own. */
  private final Map<String, String> settings;

  private final OutputFormat<Object, Object> format;

  /** Present if the records can be encoded without their file, and so can wait in a spool. */
  final Optional<FileLayout<Object, Object>> layout;

  private Destination(
      @Nullable String name,
      DestinationContext context,
      Map<String, String> ownSettings,
      Map<String, String> settings)
      throws IOException {
    this.name = name;
    this.context = context;
    this.ownSettings = ownSettings;
    this.settings = settings;
    Configuration conf = configuration();
    format =
        BaseFormat.create(BaseFormat.classOf(conf, MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR), conf);
    NamedOutputs.checkNeedsNoCommitter(format, conf);
    layout =
        format instanceof LayoutOutputFormat
            ? ((LayoutOutputFormat<Object, Object>) format).directLayout(context)
            : Optional.empty();
  }

  /** The output {@code name}, or the job's own format for null, as {@code task} has it now. */
  static Destination of(TaskInputOutputContext<?, ?, ?, ?> task, @Nullable String name)
      throws IOException, InterruptedException {
    var conf = new DestinationConfiguration(InputConfiguration.ofTask(task.getConfiguration()));
    Map<String, String> own = name == null ? Map.of() : NamedOutputs.settingsOf(conf, name);
    Destination first = new Destination(name, new DestinationContext(conf, task), own, own);
    first.context.checkIsCommitted(first.format);
    if (!(first.format instanceof LayoutOutputFormat)
        && Settings.MAX_FILE_BYTES.get(conf).isPresent()) {
      LOG.warn("{} does not apply to {}.", Settings.MAX_FILE_BYTES, first.format.getClass());
    }
    return first;
  }

  /** The same output under the settings that {@code task} has now. */
  Destination asIn(TaskAttemptContext task) throws IOException {
    Map<String, String> now =
        context.getConfiguration().changesIn(InputConfiguration.ofTask(task.getConfiguration()));
    now.putAll(ownSettings);
    return now.equals(settings) ? this : new Destination(name, context, ownSettings, now);
  }

  /** The output's configuration. It holds these settings until another destination is used. */
  Configuration configuration() {
    context.getConfiguration().apply(settings);
    return context.getConfiguration();
  }

  private TaskAttemptContext contextFor(String basePath) {
    configuration().set(BaseName.KEY, basePath);
    return context;
  }

  /** Creates the file of a format that has a {@link #layout}. */
  RecordFile<Object, Object> createFile(String basePath, Creation creation) throws IOException {
    FileOutputFormat<?, ?> files = (FileOutputFormat<?, ?>) format;
    context.getConfiguration().creation = creation;
    try {
      return RollingFile.createNow(
          configuration(),
          layout.orElseThrow(),
          suffix -> files.getDefaultWorkFile(contextFor(basePath), suffix));
    } finally {
      context.getConfiguration().creation = Creation.AT_ONCE;
    }
  }

  /** Opens the format's own writer. Each has a new format, as formats may expect from stock. */
  RecordWriter<Object, Object> openWriter(String basePath)
      throws IOException, InterruptedException {
    TaskAttemptContext named = contextFor(basePath);
    return BaseFormat.create(format.getClass(), named.getConfiguration()).getRecordWriter(named);
  }

  void closeWriter(RecordWriter<?, ?> writer, String basePath)
      throws IOException, InterruptedException {
    writer.close(contextFor(basePath));
  }

  /** The directory of the files, or null if the format has not asked for one. */
  @Nullable Path workPath() throws IOException {
    return context.workPath();
  }

  /** Whether the two may share a file: they are one output, or write records as the same bytes. */
  boolean writesLike(Destination other) {
    Set<String> keys = new HashSet<>(ownSettings.keySet());
    keys.addAll(other.ownSettings.keySet());
    keys.remove(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR);
    return context == other.context
        || (format.getClass() == other.format.getClass()
            && keys.stream()
                .allMatch(
                    key ->
                        Objects.equals(
                            configuration().getRaw(key), other.configuration().getRaw(key))));
  }

  @Override
  public String toString() {
    return name == null ? "the job's own format" : "the named output \"" + name + "\"";
  }
}
