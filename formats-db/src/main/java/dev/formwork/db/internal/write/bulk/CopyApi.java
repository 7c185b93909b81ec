package dev.formwork.db.internal.write.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.CharSource;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/**
 * The COPY of PostgreSQL's driver, reached by reflection. Under {@code -libjars} the driver is in a
 * class loader that Formwork's own cannot see.
 */
public final class CopyApi {
  private static final Splitter PIECES = Splitter.fixedLength(32 << 10);

  private final Object manager;
  private final Method copyIn;

  private CopyApi(Connection connection, Class<?> postgres)
      throws ReflectiveOperationException, SQLException {
    Method getCopyApi = postgres.getMethod("getCopyAPI");
    this.manager = getCopyApi.invoke(connection.unwrap(postgres));
    this.copyIn = getCopyApi.getReturnType().getMethod("copyIn", String.class, InputStream.class);
  }

  /** Nothing if the connection is another driver's. */
  public static Optional<CopyApi> of(Connection connection) throws SQLException {
    try {
      Class<?> postgres =
          Class.forName(
              "org.postgresql.PGConnection", false, connection.getClass().getClassLoader());
      return connection.isWrapperFor(postgres)
          ? Optional.of(new CopyApi(connection, postgres))
          : Optional.empty();
    } catch (ReflectiveOperationException e) {
      return Optional.empty();
    }
  }

  /** Runs the COPY statement {@code sql} on {@code rows}. */
  void copy(String sql, CharSequence rows) throws SQLException {
    // A StringBuilder would be read one character at a time, and one string would double the
    // memory.
    CharSource text = CharSource.concat(Iterables.transform(PIECES.split(rows), CharSource::wrap));
    try (InputStream bytes = text.asByteSource(UTF_8).openStream()) {
      copyIn.invoke(manager, sql, bytes);
    } catch (IOException | ReflectiveOperationException e) {
      throw e.getCause() instanceof SQLException
          ? (SQLException) e.getCause()
          : new SQLException(e);
    }
  }
}
