package dev.formwork.sequence.internal;

import dev.formwork.core.BadRecordCounter;
import dev.formwork.core.internal.io.BadInputException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;

/** Tells a MapFile's index from an ordinary SequenceFile that has the same name. */
public final class MapFileIndexes {
  /** The metadata entry that every index written by Formwork has: the length of its data file. */
  public static final String DATA_BYTES = "formwork.mapfile.data-bytes";

  /** A staging committer of S3A may have added a job's ID. A task's number marks a named output. */
  private static final Pattern NAME = Pattern.compile("(data|index)((?:-(?![mr]-\\d).+)?)");

  private MapFileIndexes() {}

  /** Whether {@code file} is named as a MapFile's {@code part}, {@code data} or {@code index}. */
  public static boolean isNamed(Path file, String part) {
    Matcher name = NAME.matcher(file.getName());
    return name.matches() && name.group(1).equals(part);
  }

  /** Another {@code part} of the MapFile to which a {@linkplain #isNamed named} file belongs. */
  public static Path sibling(Path file, String part) {
    String name = part + NAME.matcher(file.getName()).replaceFirst("$2");
    // A lone string would be parsed, and a colon in it taken for a scheme's.
    return new Path(file.getParent(), new Path(null, null, "./" + name));
  }

  /**
   * Whether {@code file} is called {@code index}, and its first record points to its own key, or to
   * the first record, in the file {@code data} beside it. Other names cost no call to the file
   * system.
   */
  public static boolean isIndex(Configuration conf, Path file) throws IOException {
    if (!isNamed(file, MapFile.INDEX_FILE_NAME)) {
      return false;
    }
    try (SeekingReader index = SeekingReader.open(conf, file)) {
      Optional<Header> header = index.header();
      if (header.isEmpty() || !header.get().valueClassName.equals(LongWritable.class.getName())) {
        return false;
      }
      Path data = sibling(file, MapFile.DATA_FILE_NAME);
      return header.get().metadata.containsKey(DATA_BYTES) || pointsInto(conf, index, data);
    } catch (BadInputException e) {
      // Whoever reads the file reports this, under the job's policy.
      return false;
    }
  }

  private static boolean pointsInto(Configuration conf, SeekingReader index, Path dataFile)
      throws IOException {
    index.seek(index.bodyOffset(), index.bodyOffset());
    boolean hasEntry = index.nextKey();

    Header header = index.requireHeader();
    // Hadoop's writer always compresses an index in blocks.
    boolean likeHadoops = header.compression == CompressionType.BLOCK;
    try (SeekingReader data = SeekingReader.open(conf, dataFile)) {
      if (data.header().filter(it -> it.keyClassName.equals(header.keyClassName)).isEmpty()) {
        return false;
      }
      long offset = hasEntry ? position(index.loadValue()) : -1;
      // Hadoop's first entry is for the first record, which may be damaged or need a missing codec.
      return !hasEntry
          || (likeHadoops && offset == data.bodyOffset())
          || holds(data, offset, index.key().copy());
    } catch (FileNotFoundException absentOrDirectory) {
      return false;
    } catch (BadInputException e) {
      // The data cannot tell.
      return likeHadoops && e.reason == BadRecordCounter.DAMAGED_SPAN;
    }
  }

  /** The offset in the data file that the value of an index entry gives, or -1. */
  public static long position(Slice value) {
    return value.length() == Long.BYTES
        ? ByteBuffer.wrap(value.bytes()).getLong(value.offset())
        : -1;
  }

  /** Whether the record or block at {@code offset} has {@code key}. */
  private static boolean holds(SeekingReader data, long offset, byte[] key) throws IOException {
    if (offset < data.bodyOffset() || offset >= data.fileLength()) {
      return false;
    }
    data.seek(offset, offset);
    try {
      while (data.nextKey() && data.offset() <= offset + SyncMark.BYTES) {
        if (Arrays.equals(key, data.key().copy())) {
          return true;
        }
      }
      return false;
    } catch (BadInputException noRecordThere) {
      return false;
    }
  }
}
