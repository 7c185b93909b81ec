package dev.formwork.core.internal.list;

import static java.util.stream.Collectors.toCollection;

import dev.formwork.core.FormworkFileInputFormat;
import dev.formwork.core.internal.io.LiteralPaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/**
 * Plans with a format that the job names, and holds it to Formwork's rules of which files are read.
 * A format that extends stock's {@link FileInputFormat} lists files in its own way, so the unwanted
 * ones are taken out of its splits afterwards.
 */
public final class ForeignFormats {
  private ForeignFormats() {}

  /**
   * The splits of {@code format}, without unfinished files and those that the job did not choose.
   */
  public static List<InputSplit> plan(InputFormat<?, ?> format, JobContext job)
      throws IOException, InterruptedException {
    List<InputSplit> splits = format.getSplits(job);
    if (!listsLikeStock(format)) {
      return splits;
    }
    Configuration conf = job.getConfiguration();
    List<Path> files = filesOf(splits);
    Set<Path> unwanted = unfinishedAmong(files, LiteralPaths.getInputs(conf));
    files.removeIf(unwanted::contains);
    unwanted.addAll(FileChoice.rejectedAmong(conf, files));
    return without(unwanted, splits);
  }

  /** Like {@link #plan}, and reads subdirectories too, unless the job has a setting for them. */
  public static List<InputSplit> planWithSubdirectories(InputFormat<?, ?> format, JobContext job)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    // To stock's SequenceFile formats a subdirectory is a MapFile, whose index must not be read.
    if (!listsLikeStock(format)
        || format instanceof SequenceFileInputFormat
        || !Subdirectories.areReadByDefault(conf)) {
      return plan(format, job);
    }
    conf.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);
    try {
      return withoutRepeats(plan(format, job), LiteralPaths.getInputs(conf));
    } finally {
      conf.unset(FileInputFormat.INPUT_DIR_RECURSIVE);
    }
  }

  private static boolean listsLikeStock(InputFormat<?, ?> format) {
    return format instanceof FileInputFormat && !(format instanceof FormworkFileInputFormat);
  }

  /** A job whose input paths spell out such a name gets the files, as it does from stock. */
  private static Set<Path> unfinishedAmong(List<Path> files, List<Path> inputs) {
    boolean namesSuffix =
        inputs.stream().map(Path::getName).anyMatch(InputListing::hasUnwantedSuffix);
    boolean namesHidden = inputs.stream().anyMatch(ForeignFormats::hasHiddenName);
    Set<Path> unfinished = new HashSet<>();
    for (Path file : files) {
      if ((!namesSuffix && InputListing.hasUnwantedSuffix(file.getName()))
          || (!namesHidden && isUncommitted(file))) {
        unfinished.add(file);
      }
    }
    return unfinished;
  }

  private static boolean hasHiddenName(Path path) {
    return path.toUri().getPath().contains("/_");
  }

  private static boolean isUncommitted(Path file) {
    return hasHiddenName(file)
        && Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
            .anyMatch(PathPattern::holdsPendingFiles);
  }

  /** Recursion reaches a file a second time through a link, or if it is also named as an input. */
  private static List<InputSplit> withoutRepeats(List<InputSplit> splits, List<Path> inputs)
      throws IOException {
    List<InputSplit> kept = without(new Links().aliasesAmong(filesOf(splits)), splits);
    boolean repeatsAreMeant = new HashSet<>(inputs).size() < inputs.size();
    Set<String> seen = new HashSet<>();
    // The text of a plain split is its file and its range.
    kept.removeIf(
        split ->
            !repeatsAreMeant && split.getClass() == FileSplit.class && !seen.add(split.toString()));
    return kept;
  }

  /** The files that {@code splits} read, each once. */
  public static List<Path> filesOf(List<InputSplit> splits) {
    return splits.stream()
        .flatMap(ForeignFormats::filesOf)
        .distinct()
        .collect(toCollection(ArrayList::new));
  }

  private static Stream<Path> filesOf(InputSplit split) {
    if (split instanceof CombineFileSplit) {
      return Stream.of(((CombineFileSplit) split).getPaths());
    }
    return Stream.ofNullable(split instanceof FileSplit ? ((FileSplit) split).getPath() : null);
  }

  private static List<InputSplit> without(Set<Path> files, List<InputSplit> splits)
      throws IOException {
    List<InputSplit> kept = new ArrayList<>();
    for (InputSplit split : splits) {
      if (filesOf(split).noneMatch(files::contains)) {
        kept.add(split);
      } else if (!filesOf(split).allMatch(files::contains)) {
        kept.add(without(files, (CombineFileSplit) split));
      }
    }
    return kept;
  }

  private static CombineFileSplit without(Set<Path> files, CombineFileSplit split)
      throws IOException {
    if (split.getClass() != CombineFileSplit.class) {
      throw new InvalidJobConfException(
          String.format(
              "%s is not input, but cannot be taken out of a %s. Leave it out with a glob or a path filter.",
              filesOf(split).filter(files::contains).findFirst().orElseThrow(),
              split.getClass().getName()));
    }
    int[] kept =
        IntStream.range(0, split.getNumPaths())
            .filter(i -> !files.contains(split.getPath(i)))
            .toArray();
    return new CombineFileSplit(
        IntStream.of(kept).mapToObj(split::getPath).toArray(Path[]::new),
        IntStream.of(kept).mapToLong(split::getOffset).toArray(),
        IntStream.of(kept).mapToLong(split::getLength).toArray(),
        split.getLocations());
  }
}
