package dev.formwork.core.internal.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;

/**
 * A scratch file on the task's local disk. On Unix it has no name from the moment that it is open,
 * so not even a killed task leaves it behind.
 */
public final class SpoolFile implements ByteSource {
  /** Where some appended bytes are, and their CRC-32C. */
  public static final class Extent {
    public final long start;
    public final long end;
    public final long checksum;

    public Extent(long start, long end, long checksum) {
      this.start = start;
      this.end = end;
      this.checksum = checksum;
    }
  }

  private final FileChannel channel;
  private final Optional<SpoolCipher> cipher;
  private final File directory;
  private final String remedy;
  private long length;

  private SpoolFile(
      FileChannel channel, Optional<SpoolCipher> cipher, File directory, String remedy) {
    this.remedy = remedy;
    this.channel = channel;
    this.cipher = cipher;
    this.directory = directory;
  }

  /**
   * Creates a file that is encrypted if the job's intermediate data is.
   *
   * @param remedy what to do when the disk is full: a sentence without its full stop
   */
  public static SpoolFile create(Configuration conf, String remedy) throws IOException {
    Optional<SpoolCipher> cipher = SpoolCipher.ifRequired(conf);
    String name = "formwork-spool-" + UUID.randomUUID();
    try {
      Path path = new LocalDirAllocator(MRConfig.LOCAL_DIR).getLocalPathForWrite(name, conf);
      File file = new File(path.toUri().getPath());
      FileChannel channel =
          FileChannel.open(file.toPath(), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
      return new SpoolFile(channel, cipher, file.getParentFile(), remedy);
    } catch (IOException e) {
      throw notSpooled(conf.get(MRConfig.LOCAL_DIR) + " (" + MRConfig.LOCAL_DIR + ")", e, remedy);
    }
  }

  private static IOException notSpooled(String directory, IOException cause, String remedy) {
    return new IOException(
        String.format("Records could not be spooled to %s: %s. %s.", directory, cause, remedy),
        cause);
  }

  /** How many bytes were appended. */
  @Override
  public long length() {
    return length;
  }

  /** Appends the first {@code count} of {@code bytes}, and may overwrite them. */
  public void append(byte[] bytes, int count) throws IOException {
    if (cipher.isPresent()) {
      cipher.get().apply(length, bytes, 0, count);
    }
    ByteBuffer source = ByteBuffer.wrap(bytes, 0, count);
    try {
      while (source.hasRemaining()) {
        length += channel.write(source, length);
      }
    } catch (IOException e) {
      throw notSpooled(directory.getPath(), e, remedy);
    }
  }

  /** Reads all {@code wanted} bytes, unless fewer were appended. */
  @Override
  public int read(long position, byte[] into, int offset, int wanted) throws IOException {
    if (position >= length) {
      return -1;
    }
    int count = (int) Math.min(wanted, length - position);
    ByteBuffer target = ByteBuffer.wrap(into, offset, count).slice();
    try {
      while (target.hasRemaining() && channel.read(target, position + target.position()) >= 0) {
        // The buffer keeps the count.
      }
    } catch (IOException e) {
      throw (IOException) damaged().initCause(e);
    }
    if (target.hasRemaining()) {
      throw damaged();
    }
    if (cipher.isPresent()) {
      cipher.get().apply(position, into, offset, count);
    }
    return count;
  }

  /** The failure for bytes that did not come back as they were written. */
  public IOException damaged() {
    return new IOException(
        "Records spooled to " + directory + " came back damaged. Check that disk.");
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
