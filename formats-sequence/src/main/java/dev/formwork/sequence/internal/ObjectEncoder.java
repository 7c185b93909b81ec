package dev.formwork.sequence.internal;

import dev.formwork.spi.RecordBuffer;
import dev.formwork.spi.RefusedRecordException;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes objects of exactly one class with the job's serialization for it. It refuses a subclass,
 * whose bytes a reader would take for that class's.
 */
public final class ObjectEncoder<T> implements Encoder<T> {
  private final Class<?> type;
  private final String role;
  private final boolean isText;
  private final Serializer<T> serializer;
  private RecordBuffer target = new RecordBuffer(0);

  /** The {@code role} is "key" or "value". */
  @SuppressWarnings("unchecked") // Each object's class is checked before it is serialised.
  public ObjectEncoder(Configuration conf, Class<?> type, String role) throws IOException {
    this.type = type;
    this.role = role;
    Serialization<T> serialization = Serializations.of(conf, (Class<T>) type);
    this.isText = type == Text.class && Serializations.isWritable(serialization);
    this.serializer = serialization.getSerializer((Class<T>) type);
    serializer.open(new ToTarget());
  }

  @Override
  public void encode(@Nullable T object, RecordBuffer into) throws IOException {
    if (object == null || object.getClass() != type) {
      throw refusal(object);
    }
    if (isText) {
      Ints.appendWithVint(into, ((Text) object).getBytes(), ((Text) object).getLength());
    } else {
      target = into;
      serializer.serialize(object);
    }
  }

  private RefusedRecordException refusal(@Nullable T object) {
    String found = object == null ? "null" : "a " + object.getClass().getName();
    return new RefusedRecordException(
        String.format(
            "A %1$s is %2$s, but the output's %1$s class is %3$s. Write that class, or set the"
                + " output's %1$s class to the one that you write.",
            role, found, type.getName()));
  }

  /** A serializer is opened once, and records go to the buffers of many files. */
  private final class ToTarget extends OutputStream {
    @Override
    public void write(int value) {
      target.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
      target.write(bytes, offset, count);
    }
  }
}
