package dev.formwork.core.internal.combine;

import static java.util.stream.Collectors.toList;

import dev.formwork.core.internal.io.FileVersion;
import dev.formwork.core.internal.io.PlannedSplit;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Several splits as one. Hadoop's class keeps only a path, an offset and a length for each. This
 * one also brings the reader the version of each file, or a split of its format's own class.
 */
public final class CombinedSplit extends CombineFileSplit implements Configurable {
  // How a part is written. The first two take their range from the superclass.
  private static final int RANGE = 0;
  private static final int RANGE_AND_VERSION = 1;
  private static final int WHOLE_SPLIT = 2;

  private List<InputSplit> parts = List.of();
  private @Nullable Configuration conf;

  /** For Hadoop, which then calls {@link #setConf} and {@link #readFields}. */
  public CombinedSplit() {}

  /** Combines {@code ranges}, to be read in this order. */
  public CombinedSplit(List<FileSplit> ranges, String[] hosts) {
    super(
        ranges.stream().map(FileSplit::getPath).toArray(Path[]::new),
        ranges.stream().mapToLong(FileSplit::getStart).toArray(),
        ranges.stream().mapToLong(FileSplit::getLength).toArray(),
        hosts);
    this.parts = List.copyOf(ranges);
  }

  /** Wraps a split that its format has combined, and that only that format's reader can read. */
  public CombinedSplit(CombineFileSplit combined) throws IOException {
    super(combined);
    this.parts = List.of(combined);
  }

  /** The splits that were combined into {@code split}, in order. */
  public static List<InputSplit> partsOf(CombineFileSplit split) {
    return split instanceof CombinedSplit
        ? ((CombinedSplit) split).parts
        : IntStream.range(0, split.getNumPaths())
            .mapToObj(i -> rangeOf(split, i))
            .collect(toList());
  }

  static FileSplit rangeOf(CombineFileSplit split, int i) {
    return new FileSplit(split.getPath(i), split.getOffset(i), split.getLength(i), new String[0]);
  }

  /** At least 1, because Spark drops splits of length 0, and an empty file can be a record. */
  @Override
  public long getLength() {
    return Math.max(1, super.getLength());
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    out.writeInt(parts.size());
    for (InputSplit part : parts) {
      if (part.getClass() == FileSplit.class) {
        out.writeByte(RANGE);
      } else if (part.getClass() == PlannedSplit.class) {
        out.writeByte(RANGE_AND_VERSION);
        ((PlannedSplit) part).version().write(out);
      } else {
        out.writeByte(WHOLE_SPLIT);
        NestedSplits.write(part, out, getConf());
      }
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    parts = new ArrayList<>();
    int count = in.readInt();
    for (int i = 0; i < count; i++) {
      int form = in.readByte();
      if (form == WHOLE_SPLIT) {
        parts.add(NestedSplits.read(in, getConf()));
      } else {
        FileSplit range = rangeOf(this, i);
        parts.add(form == RANGE ? range : new PlannedSplit(range, FileVersion.read(in)));
      }
    }
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public Configuration getConf() {
    if (conf == null) {
      conf = new Configuration(false);
    }
    return conf;
  }
}
