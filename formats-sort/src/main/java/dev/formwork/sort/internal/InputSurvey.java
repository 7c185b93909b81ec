package dev.formwork.sort.internal;

import dev.formwork.core.CombineFileInputFormat;
import dev.formwork.core.internal.combine.FileRange;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * Divides the input into parts for sampling, and finds out which files can be read from any offset.
 *
 * <p>An arbitrary input format has no method that tells. So it is asked to plan again with a small
 * split size: if it cuts a file at exactly that size, it does not care where the cuts are. The size
 * is a prime so that a format which rounds to its own record size cannot match it by chance. Splits
 * that cannot be cut further, such as those of {@code MultipleInputs}, gain from being small too.
 */
final class InputSurvey {
  private static final long SMALLEST_PIECE = 4 << 10;

  private InputSurvey() {}

  static LongSummaryStatistics lengthsOf(List<InputSplit> splits)
      throws IOException, InterruptedException {
    LongSummaryStatistics lengths = new LongSummaryStatistics();
    for (InputSplit split : splits) {
      lengths.accept(Math.max(0, split.getLength()));
    }
    return lengths;
  }

  /** The parts behind the splits that {@code job} planned, in the order of their files' names. */
  static List<InputPart> parts(
      InputFormat<?, ?> format, JobContext job, List<InputSplit> planned, long pieceBytes)
      throws IOException, InterruptedException {
    long piece =
        BigInteger.valueOf(Math.max(pieceBytes, SMALLEST_PIECE)).nextProbablePrime().longValue();
    List<InputSplit> splits =
        lengthsOf(planned).getMax() > piece ? replan(format, job, piece) : planned;
    List<InputPart> parts = new ArrayList<>();
    Map<String, List<FileRange>> byFile = new TreeMap<>();
    for (InputSplit split : splits) {
      List<FileRange> ranges = FileRange.in(split);
      if (ranges.isEmpty()) {
        parts.add(InputPart.opaque(split));
        continue;
      }
      // A combined split that cannot be taken apart is sorted by its first file.
      for (FileRange range : ranges.get(0).isPlain ? ranges : ranges.subList(0, 1)) {
        byFile.computeIfAbsent(range.path.toString(), unused -> new ArrayList<>()).add(range);
      }
    }
    for (List<FileRange> ranges : byFile.values()) {
      addFile(ranges, piece, parts);
    }
    return parts;
  }

  private static List<InputSplit> replan(InputFormat<?, ?> format, JobContext job, long piece)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    conf.setLong(FileInputFormat.SPLIT_MINSIZE, 1);
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, piece);
    conf.unset(CombineFileInputFormat.SPLIT_MINSIZE_PERNODE);
    conf.unset(CombineFileInputFormat.SPLIT_MINSIZE_PERRACK);
    return format.getSplits(job);
  }

  private static void addFile(List<FileRange> ranges, long piece, List<InputPart> parts)
      throws IOException, InterruptedException {
    if (ranges.size() > 1 && ranges.stream().allMatch(range -> range.isPlain)) {
      ranges.sort(Comparator.comparingLong(range -> range.start));
      FileRange first = ranges.get(0);
      long end = first.start;
      boolean adjacent = true;
      boolean cutAsAsked = false;
      for (FileRange range : ranges) {
        adjacent &= range.start == end;
        // The SequenceFile formats plan nothing smaller than the distance between sync marks.
        cutAsAsked |=
            range.length == piece || range.length == Math.max(piece, SequenceFile.SYNC_INTERVAL);
        end += range.length;
      }
      if (adjacent && cutAsAsked) {
        parts.add(InputPart.cuttable(first, end - first.start));
        return;
      }
    }
    for (FileRange range : ranges) {
      parts.add(InputPart.opaque(range.split));
    }
  }
}
