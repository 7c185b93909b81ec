package dev.formwork.core.internal.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class OpeningStreamTest {

  private final CountDownLatch created = new CountDownLatch(1);
  private final AtomicBoolean closed = new AtomicBoolean();
  private final ByteArrayOutputStream file =
      new ByteArrayOutputStream() {
        @Override
        public void close() {
          closed.set(true);
        }
      };

  private static OutputStream inBackground(Callable<OutputStream> create) throws IOException {
    OpeningStream out = new OpeningStream(create);
    out.createInBackground();
    return out;
  }

  private OutputStream create() throws InterruptedException {
    created.await();
    return file;
  }

  @Test
  void bytesWrittenBeforeTheFileExistsComeFirst() throws Exception {
    byte[] bytes = new byte[1 << 20];
    new Random(1).nextBytes(bytes);

    try (OutputStream out = inBackground(this::create)) {
      out.write(bytes[0]);
      out.write(bytes, 1, 999);
      created.countDown();
      out.write(bytes, 1000, bytes.length - 1000);
    }

    assertThat(file.toByteArray()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1000, 1 << 20})
  void withoutThreadsOnlyALargeFileIsCreatedBeforeItsClose(int length) throws Exception {
    byte[] bytes = new byte[length];
    new Random(1).nextBytes(bytes);
    created.countDown();

    try (OutputStream out = new OpeningStream(this::create)) {
      out.write(bytes);
      assertThat(file.size()).isEqualTo(length > 1000 ? length : 0);
    }

    assertThat(file.toByteArray()).isEqualTo(bytes);
    assertThat(closed).isTrue();
  }

  @Test
  void sharedThreadsCreateEachFileAsItsOwnUser() throws Exception {
    List<String> users = List.of("first", "second", "third", "first");
    List<String> creators = new ArrayList<>();

    for (String user : users) {
      Callable<OutputStream> create =
          () -> {
            creators.add(UserGroupInformation.getCurrentUser().getUserName());
            return file;
          };
      PrivilegedExceptionAction<OutputStream> open = () -> inBackground(create);
      UserGroupInformation.createRemoteUser(user).doAs(open).close();
    }

    assertThat(creators).isEqualTo(users);
  }

  @Test
  void interruptedWriterStillClosesTheFile() throws Exception {
    OutputStream out = inBackground(this::create);
    Thread.currentThread().interrupt();
    created.countDown();

    out.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(closed).isTrue();
  }

  @Test
  void failedCreationFailsLaterWritesAndTheClose() throws Exception {
    OutputStream out =
        inBackground(
            () -> {
              throw new IOException("no quota");
            });

    assertThatThrownBy(() -> out.write(new byte[1 << 20])).hasMessageContaining("no quota");
    assertThatThrownBy(out::close).isInstanceOf(IOException.class).hasMessageContaining("no quota");
  }
}
