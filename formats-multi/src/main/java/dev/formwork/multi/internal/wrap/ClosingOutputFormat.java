package dev.formwork.multi.internal.wrap;

import dev.formwork.core.OutputMode;
import dev.formwork.core.internal.settings.Settings;
import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.multi.LazyOutputFormat;
import dev.formwork.spi.LayoutOutputFormat;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/**
 * Stands in for a job's format whose committer does not come from Hadoop's factory. There is no
 * other place from which to close open outputs before such a committer runs. It is public because
 * Spark and Flink create a job's format through its public constructor.
 */
public final class ClosingOutputFormat<K, V> extends LazyOutputFormat<K, V> {
  static final String OUTPUT_FORMAT = SettingsCheck.INTERNAL_PREFIX + "multi.output-format";

  /** Wraps the job's format, unless it closes open outputs and follows the job's mode already. */
  public static void installIfNeeded(Configuration conf) {
    Class<?> format = conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
    boolean ignoresMode =
        Settings.OUTPUT_MODE.get(conf) != OutputMode.FAIL
            && !LayoutOutputFormat.class.isAssignableFrom(format)
            && !LazyOutputFormat.class.isAssignableFrom(format);
    if (ignoresMode || BaseFormat.makesOwnCommitter(format)) {
      conf.set(OUTPUT_FORMAT, format.getName());
      conf.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, ClosingOutputFormat.class.getName());
    }
  }

  /** It is lazy only if the format that it stands in for would be. */
  @Override
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    DeferredWriter<K, V> writer = (DeferredWriter<K, V>) super.getRecordWriter(context);
    if (!BaseFormat.isLazy(context.getConfiguration())) {
      writer.open();
    }
    return writer;
  }
}
