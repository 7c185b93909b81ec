package dev.formwork.join.internal.mapside;

import static java.util.stream.Collectors.toList;

import com.google.common.base.Strings;
import dev.formwork.core.internal.combine.FileRange;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;

/** A split of one file, with what the file's name says about its partition. */
final class FilePart {
  /** Such as part-r-00002, sales-m-00002_00001.gz, or part-00002 from the older API and Spark. */
  private static final Pattern NUMBERED =
      Pattern.compile("(.*-[mr]|part)-(\\d{5,9})(?:_\\d{5,})?(?:[.-].*)?");

  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final int PADDED_DIGITS = 20;

  /** In the order of the user's paths, then by name with 9 before 10, then by offset. */
  static final Comparator<FilePart> READING_ORDER =
      Comparator.<FilePart>comparingInt(part -> part.rank)
          .thenComparing(part -> part.sortName)
          .thenComparing(part -> part.file)
          .thenComparingLong(part -> part.start);

  final InputSplit split;
  final Path file;

  /** The partition's number, if the name has one. */
  final OptionalInt number;

  /** What the files of one job's output have in common: their directory and base name. */
  final String series;

  private final int rank;
  private final long start;
  private final String sortName;

  private FilePart(FileRange range, PathRanks ranks) {
    split = range.split;
    file = range.path;
    start = range.start;
    rank = ranks.of(file);
    boolean inMapFile = file.getName().equals(MapFile.DATA_FILE_NAME);
    Path named = inMapFile ? file.getParent() : file;
    Matcher name = NUMBERED.matcher(named.getName());
    boolean numbered = name.matches();
    number = numbered ? OptionalInt.of(Integer.parseInt(name.group(2))) : OptionalInt.empty();
    series = numbered ? named.getParent() + "/" + name.group(1) : "";
    sortName =
        DIGITS
            .matcher(file.toString())
            .replaceAll(digits -> Strings.padStart(digits.group(), PADDED_DIGITS, '0'));
  }

  /**
   * One part for each range, since a combined split mixes partitions. None if it is not of files.
   */
  static List<FilePart> of(InputSplit split, PathRanks ranks) throws IOException {
    List<FileRange> ranges = FileRange.in(split);
    if (split instanceof CombineFileSplit && !ranges.stream().allMatch(range -> range.isPlain)) {
      throw new InvalidJobConfException(
          String.format(
              "A join cannot take the files of a %s apart. Name a format that does not combine them.",
              split.getClass().getName()));
    }
    return ranges.stream().map(range -> new FilePart(range, ranks)).collect(toList());
  }
}
