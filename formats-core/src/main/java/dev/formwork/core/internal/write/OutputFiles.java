package dev.formwork.core.internal.write;

import dev.formwork.core.internal.settings.SettingsCheck;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Creates output files, and sizes their buffers. */
public final class OutputFiles {
  /** The buffer size of a task's only output file. */
  public static final int BUFFER_BYTES = 128 << 10;

  // Dozens of files that take records in turn must fit the CPU's cache together.
  private static final int SHARING_BUFFER_BYTES = 8 << 10;
  private static final int SHARING_STREAM_BYTES = 32 << 10;
  private static final String SHARING_KEY = SettingsCheck.INTERNAL_PREFIX + "output.many-files";

  /** When a file is created. */
  public enum Creation {
    AT_ONCE,
    /** While the task goes on writing. */
    ON_ANOTHER_THREAD,
    /** Once it has too many bytes to hold, or else by the thread that closes it. */
    WHEN_NEEDED
  }

  /** A configuration that knows which of its files need not exist before they are closed. */
  public interface ChoosesCreation {
    Creation ofNextFile();
  }

  private OutputFiles() {}

  /** Gives smaller buffers to the files of {@code conf}, which are written side by side. */
  public static void expectMany(Configuration conf) {
    conf.setBoolean(SHARING_KEY, true);
  }

  /** How many bytes of records a writer buffers before it writes them to its stream. */
  public static int bufferBytes(Configuration conf) {
    return conf.getBoolean(SHARING_KEY, false) ? SHARING_BUFFER_BYTES : BUFFER_BYTES;
  }

  /** Creates {@code file}, which must not exist, with a buffer far above Hadoop's 4 KB default. */
  public static FSDataOutputStream create(Configuration conf, Path file) throws IOException {
    int streamBytes = Math.max(SHARING_STREAM_BYTES, bufferBytes(conf));
    FileSystem fs = file.getFileSystem(conf);
    Creation creation =
        conf instanceof ChoosesCreation ? ((ChoosesCreation) conf).ofNextFile() : Creation.AT_ONCE;
    if (creation == Creation.AT_ONCE) {
      return fs.create(file, false, streamBytes);
    }
    var out = new OpeningStream(() -> fs.create(file, false, streamBytes));
    if (creation == Creation.ON_ANOTHER_THREAD) {
      out.createInBackground();
    }
    return new FSDataOutputStream(out, null);
  }
}
