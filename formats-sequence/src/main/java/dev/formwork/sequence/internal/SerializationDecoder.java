package dev.formwork.sequence.internal;

import dev.formwork.core.internal.codec.common.StoredBytes;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Decodes with the job's own serialization, which sees one key or value at a time. */
final class SerializationDecoder<T> extends Decoder<T> {
  private final Path file;
  private final Serialization<T> serialization;

  /** Unlike Hadoop's DataInputBuffer, it takes no lock. */
  private final StoredBytes input = new StoredBytes();

  private @Nullable Deserializer<T> deserializer;

  SerializationDecoder(Configuration conf, Path file, Class<T> type, Serialization<T> serialization)
      throws IOException {
    super(type);
    this.file = file;
    this.serialization = serialization;
    if (Serializations.isWritable(serialization)) {
      checkInstantiable(conf);
    }
  }

  /** Found later, this would look like damage to every record, and could be skipped as such. */
  private void checkInstantiable(Configuration conf) throws IOException {
    try {
      ReflectionUtils.newInstance(type, conf);
    } catch (RuntimeException e) {
      throw new IOException(
          String.format(
              "%s holds records of the class %s, which cannot be created. Give it a constructor"
                  + " without arguments.",
              file, type.getName()),
          e);
    }
  }

  @Override
  T decode(Slice slice, @Nullable T reused) throws IOException {
    Deserializer<T> open = deserializer();
    input.wrap(slice.bytes(), slice.offset(), slice.length());
    T object;
    try {
      object = open.deserialize(reused);
    } catch (IOException | RuntimeException e) {
      // It may be left in the middle of an object.
      deserializer = null;
      throw Damage.of(invalid(slice).problem() + " (" + e + ")");
    } catch (OutOfMemoryError e) {
      // A class trusts the lengths inside its own bytes. The heap may also be full, so never skip.
      deserializer = null;
      throw Damage.outOfMemory("a " + type.getName() + " of " + slice.length() + " bytes", e);
    }
    if (input.remaining() > 0) {
      deserializer = null;
      throw invalid(slice);
    }
    return object;
  }

  private Deserializer<T> deserializer() throws IOException {
    if (deserializer == null) {
      input.advance(input.remaining());
      deserializer = serialization.getDeserializer(type);
      deserializer.open(input);
    }
    return deserializer;
  }

  @Override
  public void close() throws IOException {
    Deserializer<T> open = deserializer;
    deserializer = null;
    if (open != null) {
      open.close();
    }
  }
}
