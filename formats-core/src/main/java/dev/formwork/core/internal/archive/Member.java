package dev.formwork.core.internal.archive;

import com.google.common.base.Splitter;
import dev.formwork.core.internal.io.ByteSource;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.io.DamagedSpanException;
import dev.formwork.core.internal.io.Problems;
import dev.formwork.core.internal.io.SpoolFile;
import dev.formwork.core.internal.io.StoredFile;
import dev.formwork.core.internal.io.Stores;
import dev.formwork.core.internal.read.InputRange;
import dev.formwork.spi.BadRecordException;
import dev.formwork.spi.Content;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.CallableRaisingIOE;

/** One file in an archive. */
public final class Member {
  private final Archive archive;

  /** Its place among the archive's files, which tells apart two of one name. */
  public final int index;

  private final List<String> levels;
  public final long length;

  /** Opens its bytes, or throws {@link BadRecordException} if their form cannot be read. */
  private final CallableRaisingIOE<InputStream> content;

  Member(
      Archive archive,
      int index,
      String name,
      long length,
      CallableRaisingIOE<InputStream> content) {
    this.archive = archive;
    this.index = index;
    this.length = length;
    this.content = content;
    // The name is only shown, but it must not seem to lead out of the archive.
    this.levels =
        Splitter.on('/')
            .splitToStream(name)
            .filter(level -> !level.isEmpty() && !level.equals(".") && !level.equals(".."))
            .collect(Collectors.toList());
  }

  /** Its name for messages and mappers, such as {@code in/day.zip!/orders/1.csv}. */
  public Path path() {
    URI outer = archive.range.file.path.toUri();
    String path = outer.getPath() + "!/" + String.join("/", levels);
    return new Path(outer.getScheme(), outer.getAuthority(), path);
  }

  /** Hadoop's rule for folders, which also covers {@code __MACOSX}. */
  boolean isHidden() {
    return levels.stream().anyMatch(Stores::isHidden);
  }

  /**
   * Opens the whole member, with the decompression that {@code kind} calls for.
   *
   * @throws DamagedSpanException if none of it can be read
   */
  public InputRange open(Content kind) throws IOException {
    if (Archive.isArchive(path())) {
      throw refusal("this is an archive inside an archive", "Unpack the outer one first");
    }
    ByteSource source;
    try {
      source = new MemberSource(this, content.apply());
    } catch (BadRecordException e) {
      throw refusal(e.problem(), e.remedy());
    } catch (IOException | RuntimeException e) {
      throw damage(0, e);
    }
    InputRange whole = archive.range.inside(new StoredFile(path(), source), kind);
    if (!whole.isCompressed()) {
      return whole;
    }
    // A codec goes back and forth in its file, which a stream cannot.
    try (whole) {
      return archive.range.inside(new StoredFile(path(), spool(whole)), kind);
    }
  }

  private SpoolFile spool(InputRange whole) throws IOException {
    SpoolFile copy =
        SpoolFile.create(whole.conf, "Free some space there, or unpack " + path() + " first");
    byte[] piece = new byte[64 << 10];
    try {
      for (int count; (count = whole.file.read(piece)) >= 0; whole.reportProgress()) {
        copy.append(piece, count);
      }
      return copy;
    } catch (IOException | RuntimeException e) {
      Cleanup.after(e, copy);
      throw e;
    }
  }

  private DamagedSpanException refusal(String problem, String remedy) {
    return new DamagedSpanException(Problems.wrongType(problem, remedy), path(), 0, length, true);
  }

  /** The member cannot be read from {@code offset} on, unless the file system is to blame. */
  DamagedSpanException damage(long offset, Exception cause) throws IOException {
    return archive.damage(path(), offset, length, true, archive.noteDamage(), cause);
  }
}
