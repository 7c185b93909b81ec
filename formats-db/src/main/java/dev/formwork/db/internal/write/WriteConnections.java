package dev.formwork.db.internal.write;

import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.MariaDbReadDialect;
import dev.formwork.db.internal.jdbc.Connections;
import dev.formwork.db.internal.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;

/** Opens the connections of a job's output, each in a transaction. */
public final class WriteConnections {
  private WriteConnections() {}

  /** A connection for a task's rows. In direct mode it is as stock would open it. */
  static Connection open(Configuration conf) throws SQLException {
    boolean direct = WriteSettings.DIRECT.get(conf);
    return open(conf, direct ? new Properties() : MariaDbReadDialect.binaryValues(conf));
  }

  /** A connection for a committer, or for the check at submission. */
  public static Connection openForCommitter(Configuration conf) throws SQLException {
    return open(conf, new Properties());
  }

  /** What the driver must be told may be known only from a first connection. */
  private static Connection open(Configuration conf, Properties options) throws SQLException {
    boolean direct = WriteSettings.DIRECT.get(conf);
    Connection connection = Connections.open(conf, options, !direct);
    try {
      Dialect dialect = Dialect.of(connection);
      Map<String, String> needed = dialect.neededOptions();
      if (!options.keySet().containsAll(needed.keySet())) {
        Jdbc.rollBackAndClose(connection);
        options.putAll(needed);
        return open(conf, options);
      }
      if (!direct) {
        dialect.prepareForStaging();
      }
      return connection;
    } catch (SQLException | RuntimeException e) {
      Jdbc.closeAfter(e, connection);
      throw e;
    }
  }
}
