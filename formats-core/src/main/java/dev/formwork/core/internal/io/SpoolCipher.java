package dev.formwork.core.internal.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * AES in counter mode, as Hadoop uses for its own spills. Only the task that writes a spool reads
 * it, so each has a new key, which never leaves the heap.
 */
final class SpoolCipher {
  private static final int BLOCK_BYTES = 16;

  private final Cipher cipher;
  private final SecretKey key;

  private SpoolCipher(int keyBits) throws GeneralSecurityException {
    KeyGenerator keys = KeyGenerator.getInstance("AES");
    keys.init(keyBits);
    key = keys.generateKey();
    cipher = Cipher.getInstance("AES/CTR/NoPadding");
  }

  /** A cipher, if the job encrypts its intermediate data. */
  static Optional<SpoolCipher> ifRequired(Configuration conf) throws IOException {
    if (!conf.getBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new SpoolCipher(
              conf.getInt(
                  MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA_KEY_SIZE_BITS,
                  MRJobConfig.DEFAULT_MR_ENCRYPTED_INTERMEDIATE_DATA_KEY_SIZE_BITS)));
    } catch (GeneralSecurityException e) {
      throw new IOException("The job encrypts intermediate data, but this JVM has no AES.", e);
    }
  }

  /** Encrypts, or decrypts, the {@code count} bytes that stand at {@code position} in the file. */
  void apply(long position, byte[] bytes, int offset, int count) throws IOException {
    byte[] counter =
        ByteBuffer.allocate(BLOCK_BYTES).putLong(Long.BYTES, position / BLOCK_BYTES).array();
    try {
      cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
      int skipped = (int) (position % BLOCK_BYTES);
      byte[] aligned = new byte[skipped + count];
      System.arraycopy(bytes, offset, aligned, skipped, count);
      System.arraycopy(cipher.doFinal(aligned), skipped, bytes, offset, count);
    } catch (GeneralSecurityException e) {
      throw new IOException("The cipher for spooled records failed.", e);
    }
  }
}
