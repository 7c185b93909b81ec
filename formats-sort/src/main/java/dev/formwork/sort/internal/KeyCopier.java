package dev.formwork.sort.internal;

import dev.formwork.sequence.internal.Encoder;
import dev.formwork.sequence.internal.ObjectEncoder;
import dev.formwork.spi.RecordBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.jspecify.annotations.Nullable;

/** Copies keys, which readers and mappers reuse. All must have the class of the first. */
final class KeyCopier {
  private final Configuration conf;
  private final RecordBuffer buffer = new RecordBuffer(0);
  private Class<?> type = Object.class;
  private @Nullable Encoder<Object> encoder;

  KeyCopier(Configuration conf) {
    this.conf = conf;
  }

  byte[] encode(Object key) throws IOException {
    if (encoder == null) {
      type = key.getClass();
      encoder = new ObjectEncoder<>(conf, type, "key");
    }
    buffer.setSize(0);
    encoder.encode(key, buffer);
    return Arrays.copyOf(buffer.bytes(), buffer.size());
  }

  /** A new object for each of {@code keys}. */
  List<Object> decode(List<byte[]> keys) throws IOException {
    SerializationFactory serializations = new SerializationFactory(conf);
    List<Object> objects = new ArrayList<>(keys.size());
    for (byte[] key : keys) {
      Deserializer<?> deserializer = serializations.getDeserializer(type);
      deserializer.open(new ByteArrayInputStream(key));
      objects.add(deserializer.deserialize(null));
      deserializer.close();
    }
    return objects;
  }
}
