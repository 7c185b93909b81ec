package dev.formwork.sequence.internal;

import dev.formwork.spi.RecordBuffer;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;

/** The encode stage: appends the bytes of a key or a value to a buffer. */
public interface Encoder<T> {
  /** Appends {@code object}. After a failure {@code into} may hold part of it. */
  void encode(T object, RecordBuffer into) throws IOException;

  /** Passes on bytes that are serialised already. */
  static Encoder<BytesWritable> raw() {
    return (bytes, into) -> into.write(bytes.getBytes(), 0, bytes.getLength());
  }
}
