package dev.formwork.core.internal.combine;

import dev.formwork.core.internal.io.FileVersion;
import dev.formwork.core.internal.io.PlannedSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** A range of one file, with a split of it in the class that its format's reader takes. */
public final class FileRange {
  /** The split of this range alone, if it {@link #isPlain}, and else the one that it came from. */
  public final InputSplit split;

  public final Path path;
  public final long start;
  public final long length;

  /** Whether the split is only a range. One of a format's own class may mean more than that. */
  public final boolean isPlain;

  private final @Nullable FileVersion version;

  private FileRange(InputSplit split, FileSplit range, boolean isPlain) {
    this.split = split;
    this.path = range.getPath();
    this.start = range.getStart();
    this.length = range.getLength();
    this.isPlain = isPlain;
    this.version = PlannedSplit.versionOf(range);
  }

  /** The ranges in {@code split}: none, if it is not made of files. */
  public static List<FileRange> in(InputSplit split) throws IOException {
    List<FileRange> ranges = new ArrayList<>();
    if (split instanceof FileSplit && ((FileSplit) split).getPath() != null) {
      ranges.add(new FileRange(split, (FileSplit) split, isPlain(split)));
    } else if (split instanceof CombineFileSplit) {
      CombineFileSplit combined = (CombineFileSplit) split;
      List<InputSplit> parts = CombinedSplit.partsOf(combined);
      boolean separable =
          (combined instanceof CombinedSplit || combined.getClass() == CombineFileSplit.class)
              && parts.stream().allMatch(FileRange::isPlain);
      for (int i = 0; i < combined.getNumPaths(); i++) {
        FileSplit part = separable ? (FileSplit) parts.get(i) : CombinedSplit.rangeOf(combined, i);
        InputSplit own =
            separable ? new CombinedSplit(List.of(part), combined.getLocations()) : combined;
        ranges.add(new FileRange(own, part, separable));
      }
    }
    return ranges;
  }

  private static boolean isPlain(InputSplit split) {
    return split.getClass() == FileSplit.class || split.getClass() == PlannedSplit.class;
  }

  /** A split like this plain one, of {@code count} bytes from {@code offset} in the same file. */
  public InputSplit splitAt(long offset, long count) {
    String[] anywhere = {};

    FileSplit range =
        version == null
            ? new FileSplit(path, offset, count, anywhere)
            : new PlannedSplit(path, offset, count, version);
    return split instanceof FileSplit ? range : new CombinedSplit(List.of(range), anywhere);
  }
}
