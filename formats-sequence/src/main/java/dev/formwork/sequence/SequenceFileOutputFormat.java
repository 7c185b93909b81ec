package dev.formwork.sequence;

import dev.formwork.core.internal.codec.Compression;
import dev.formwork.core.internal.list.Subclasses;
import dev.formwork.core.internal.write.WritesByLayout;
import dev.formwork.sequence.internal.Header;
import dev.formwork.sequence.internal.SequenceLayout;
import dev.formwork.spi.FileLayout;
import dev.formwork.spi.LayoutOutputFormat;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Writes SequenceFiles of the job's output key and value classes.
 *
 * @param <K> the type of the keys
 * @param <V> the type of the values
 */
public class SequenceFileOutputFormat<K, V> extends LayoutOutputFormat<K, V> {
  /** The key under which {@link #setMetadata} keeps its entries, as URL-encoded pairs. */
  public static final String METADATA = "formwork.sequence.metadata";

  /** What is compressed, if the job compresses its output. The default is each record's value. */
  public static CompressionType getOutputCompressionType(JobContext job) {
    return job.getConfiguration().getEnum(COMPRESS_TYPE, CompressionType.RECORD);
  }

  /** Turns compression on, and sets what is compressed. */
  public static void setOutputCompressionType(Job job, CompressionType style) {
    setCompressOutput(job, true);
    job.getConfiguration().setEnum(COMPRESS_TYPE, style);
  }

  /** Adds an entry to the header of every SequenceFile and MapFile that the job writes. */
  public static void setMetadata(Job job, String name, String value) {
    setMetadata(job.getConfiguration(), name, value);
  }

  /** The same, in a configuration. */
  public static void setMetadata(Configuration conf, String name, String value) {
    MetadataSetting.putMetadata(conf, name, value);
  }

  /** The header that the settings of {@code job} call for. */
  static Header header(JobContext job, Class<?> keyClass, Class<?> valueClass) throws IOException {
    Header plain =
        Header.plain(keyClass, valueClass)
            .withMetadata(MetadataSetting.metadata(job.getConfiguration()));
    return Compression.forOutput(job, DefaultCodec.class)
        .map(codec -> plain.withCompression(getOutputCompressionType(job), codec.codecClassName()))
        .orElse(plain);
  }

  /** Also refuses a codec or a compression type that no task could use. */
  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    super.checkOutputSpecs(job);
    checkCompression(job);
  }

  static void checkCompression(JobContext job) throws IOException {
    try {
      header(job, Object.class, Object.class);
    } catch (IllegalArgumentException e) {
      throw new InvalidJobConfException(
          String.format(
              "Check %s, and that %s is NONE, RECORD or BLOCK: %s",
              COMPRESS_CODEC, COMPRESS_TYPE, e.getMessage()),
          e);
    }
  }

  @Override
  protected FileLayout<K, V> fileLayout(TaskAttemptContext context) throws IOException {
    Class<?> keyClass = context.getOutputKeyClass();
    Class<?> valueClass = context.getOutputValueClass();
    return SequenceLayout.ofObjects(
        context.getConfiguration(), header(context, keyClass, valueClass), keyClass, valueClass);
  }

  @Override
  @WritesByLayout
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    if (!overridesSequenceWriter()) {
      return newRecordWriter(context);
    }
    SequenceFile.Writer out =
        getSequenceWriter(context, context.getOutputKeyClass(), context.getOutputValueClass());
    return new HookWriter<>(out, out::append);
  }

  /**
   * Creates Hadoop's own writer on the task's file, for subclasses that were written for stock. The
   * format itself writes through it only if this is overridden, at stock's speed and without
   * rolling.
   */
  protected SequenceFile.Writer getSequenceWriter(
      TaskAttemptContext context, Class<?> keyClass, Class<?> valueClass) throws IOException {
    Path file = getDefaultWorkFile(context, "");
    return HookWriter.open(
        context, file, header(context, keyClass, valueClass), keyClass, valueClass);
  }

  @Override
  public Optional<FileLayout<K, V>> directLayout(TaskAttemptContext context) throws IOException {
    return overridesSequenceWriter() ? Optional.empty() : super.directLayout(context);
  }

  final boolean overridesSequenceWriter() {
    return Subclasses.overrides(getClass(), SequenceFileOutputFormat.class, "getSequenceWriter")
        .findAny()
        .isPresent();
  }
}
