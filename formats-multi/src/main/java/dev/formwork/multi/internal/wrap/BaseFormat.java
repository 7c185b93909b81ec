package dev.formwork.multi.internal.wrap;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.formwork.core.internal.list.Subclasses;
import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.core.internal.write.Committers;
import dev.formwork.core.internal.write.Staging;
import dev.formwork.multi.LazyOutputFormat;
import dev.formwork.spi.LayoutOutputFormat;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/** Finds the format that does the writing, inside wrappers such as {@link LazyOutputFormat}. */
public final class BaseFormat {
  /** Each wrapper, with the key that names what it wraps. */
  private static final ImmutableMap<Class<?>, String> WRAPPERS =
      ImmutableMap.of(
          LazyOutputFormat.class,
          LazyOutputFormat.OUTPUT_FORMAT,
          org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat.class,
          LazyOutputFormat.OUTPUT_FORMAT,
          ClosingOutputFormat.class,
          ClosingOutputFormat.OUTPUT_FORMAT);

  /**
   * The classes whose {@code getOutputCommitter} ends in Hadoop's factory, or in Formwork's choice.
   */
  private static final ImmutableSet<Class<?>> USUAL_COMMITTER =
      ImmutableSet.of(FileOutputFormat.class, LayoutOutputFormat.class, LazyOutputFormat.class);

  private BaseFormat() {}

  /** Whether {@code format} has a {@code getOutputCommitter} of its own. */
  public static boolean makesOwnCommitter(Class<?> format) {
    Method method =
        Subclasses.declarationOf(format, "getOutputCommitter", TaskAttemptContext.class);
    return !USUAL_COMMITTER.contains(method.getDeclaringClass());
  }

  /** Whether the job's format creates a task's file only for its first record. */
  public static boolean isLazy(Configuration conf) {
    Class<?> format = conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
    if (format == ClosingOutputFormat.class) {
      format = conf.getClass(ClosingOutputFormat.OUTPUT_FORMAT, format);
    }
    // Hadoop's readers of MapFiles need one for each task.
    return WRAPPERS.containsKey(format)
        || (Staging.forbidsEmptyFiles(conf) && !MapFileOutputFormat.class.isAssignableFrom(format));
  }

  /** The format that {@code key} names, or the one inside it. */
  public static Class<?> classOf(Configuration conf, String key) throws IOException {
    Set<String> followed = new HashSet<>();
    String next = key;
    while (followed.add(next)) {
      Class<?> hadoopsDefault =
          next.equals(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR) ? TextOutputFormat.class : null;
      Class<?> format = conf.getClass(next, hadoopsDefault);
      if (format == null) {
        break;
      }
      String inner = WRAPPERS.get(format);
      if (inner == null) {
        return format;
      }
      next = inner;
    }
    throw new InvalidJobConfException(
        "LazyOutputFormat has no format to write with. Call LazyOutputFormat.setOutputFormatClass"
            + " with one, such as TextOutputFormat.");
  }

  /** A new instance of the format that {@code wrapper} writes with. */
  public static <K, V> OutputFormat<K, V> inside(LazyOutputFormat<K, V> wrapper, Configuration conf)
      throws IOException {
    String key = WRAPPERS.getOrDefault(wrapper.getClass(), LazyOutputFormat.OUTPUT_FORMAT);
    return create(classOf(conf, requireNonNull(key)), conf);
  }

  @SuppressWarnings("unchecked") // As with any output format, the job vouches for K and V.
  public static <K, V> OutputFormat<K, V> create(Class<?> format, Configuration conf) {
    return (OutputFormat<K, V>) ReflectionUtils.newInstance(format, conf);
  }

  /** The format's checks at submission, and those for the files that may be written beside it. */
  public static void check(OutputFormat<?, ?> format, JobContext job)
      throws IOException, InterruptedException {
    SettingsCheck.run(job.getConfiguration());
    // Another instance makes the committer to check, because a format may keep its first one.
    Staging.check(
        job,
        () -> format.checkOutputSpecs(job),
        task -> committerOf(create(format.getClass(), task.getConfiguration()), task));
    if (!(format instanceof FileOutputFormat)) {
      Committers.checkSideFiles(job);
    }
  }

  /** The format's committer, made to close open outputs and to follow the job's mode. */
  public static OutputCommitter committerOf(OutputFormat<?, ?> format, TaskAttemptContext task)
      throws IOException, InterruptedException {
    if (Staging.isNeeded(task)) {
      return Committers.forTable(task, staged -> committerOf(format, staged));
    }
    return Committers.around(format.getOutputCommitter(Committers.withSafeDefaults(task)), task);
  }
}
