package dev.formwork.sort;

import dev.formwork.sequence.internal.Encoder;
import dev.formwork.sequence.internal.ObjectEncoder;
import dev.formwork.spi.RecordBuffer;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** The order in which a job's reducers get their keys: that of the keys' bytes. For one thread. */
final class ShuffleOrder {
  private final Class<?> keyClass;
  private final Encoder<Object> encoder;
  private final RawComparator<Object> sorting;
  private final @Nullable RawComparator<?> grouping;
  private final RecordBuffer buffer = new RecordBuffer(0);

  @SuppressWarnings("unchecked") // As in a task, the job vouches for its comparator's type.
  ShuffleOrder(JobContext job) throws IOException {
    keyClass = job.getMapOutputKeyClass();
    encoder = new ObjectEncoder<>(job.getConfiguration(), keyClass, "key");
    sorting = (RawComparator<Object>) job.getSortComparator();
    boolean groups = job.getConfiguration().get(MRJobConfig.GROUP_COMPARATOR_CLASS) != null;
    grouping = groups ? job.getGroupingComparator() : null;
  }

  /** Whether the job names a comparator of its own. */
  static boolean isCustom(Configuration conf) {
    return conf.get(MRJobConfig.KEY_COMPARATOR) != null
        || conf.get(MRJobConfig.GROUP_COMPARATOR_CLASS) != null;
  }

  /** The bytes of {@code key}, until the next call. */
  RecordBuffer encode(Object key) throws IOException {
    if (key.getClass() != keyClass) {
      throw new IOException(
          String.format(
              "A key is a %s, but the map output key class is %s. Call job.setMapOutputKeyClass, or"
                  + " if the mapper changes the keys, use InputSampler.MapOutputSampler.",
              key.getClass().getName(), keyClass.getName()));
    }
    buffer.setSize(0);
    encoder.encode(key, buffer);
    return buffer;
  }

  byte[] copyOf(Object key) throws IOException {
    return Arrays.copyOf(encode(key).bytes(), buffer.size());
  }

  int compare(byte[] a, byte[] b) {
    return sorting.compare(a, 0, a.length, b, 0, b.length);
  }

  /** Like {@link #compare}, but keys of one call to the reducer are equal. */
  int compareGroups(byte[] a, int aLength, byte[] b) {
    return grouping != null && grouping.compare(a, 0, aLength, b, 0, b.length) == 0
        ? 0
        : sorting.compare(a, 0, aLength, b, 0, b.length);
  }

  /** Whether Hadoop's partitioner, which compares objects, finds {@code order} too. */
  boolean objectsAgree(Object a, Object b, int order) {
    try {
      return Integer.signum(sorting.compare(a, b)) == Integer.signum(order);
    } catch (RuntimeException e) {
      // The shuffle never compares objects, so a comparator need not be able to.
      return false;
    }
  }
}
