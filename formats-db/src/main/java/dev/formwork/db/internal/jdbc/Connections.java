package dev.formwork.db.internal.jdbc;

import static dev.formwork.db.DBConfiguration.DRIVER_CLASS_PROPERTY;
import static dev.formwork.db.DBConfiguration.USERNAME_PROPERTY;

import com.google.common.base.Throwables;
import dev.formwork.db.DBConfiguration;
import dev.formwork.db.DBRow;
import dev.formwork.db.internal.dialect.MariaDbReadDialect;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ReflectionUtils;

/** Opens connections to a job's database. No failure here shows a password. */
public final class Connections {
  private Connections() {}

  /** A connection in a transaction that takes no locks to read, and so holds up no writer. */
  public static Connection open(Configuration conf) throws SQLException {
    return open(conf, new Properties(), true);
  }

  /** Without {@code readCommitted}, the database chooses the isolation level. */
  public static Connection open(Configuration conf, Properties options, boolean readCommitted)
      throws SQLException {
    Connection connection;
    try {
      connection = openOrMissDriver(conf, options);
    } catch (ClassNotFoundException e) {
      throw new SQLException(
          "The JDBC driver "
              + conf.get(DRIVER_CLASS_PROPERTY)
              + " is missing. Add its jar to HADOOP_CLASSPATH, and to the job with -libjars.",
          e);
    }
    try {
      TimeZones.applyStated(conf, connection);
      DatabaseMetaData database = connection.getMetaData();
      if (readCommitted
          && database.supportsTransactionIsolationLevel(Connection.TRANSACTION_READ_COMMITTED)) {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      }
      if (database.supportsTransactions()) {
        connection.setAutoCommit(false);
      }
      return connection;
    } catch (SQLException | RuntimeException e) {
      Jdbc.closeAfter(e, connection);
      throw e;
    }
  }

  /** As {@link #open}, for a job's input, whose records are of {@code recordClass}. */
  public static Connection openToRead(Configuration conf, Class<?> recordClass)
      throws SQLException {
    Properties options = new Properties();
    String url = conf.get(DBConfiguration.URL_PROPERTY, "");
    if (recordClass == DBRow.class) {
      options.putAll(MariaDbReadDialect.binaryValues(conf));
      if (url.startsWith("jdbc:mysql:")) { // Its driver would describe a BOOLEAN as a BIT.
        options.setProperty("tinyInt1isBit", "false");
      }
    }
    return open(conf, options, true);
  }

  /** A connection as the driver makes it. */
  public static Connection openOrMissDriver(Configuration conf, Properties options)
      throws ClassNotFoundException, SQLException {
    String url;
    Optional<String> password;
    try {
      url = Passwords.url(conf);
      password = Passwords.password(conf);
    } catch (IOException e) {
      throw new SQLException("Cannot read the database's password: " + e.getMessage(), e);
    }
    String driverClass = conf.getTrimmed(DRIVER_CLASS_PROPERTY, "");
    if (url.isEmpty() || driverClass.isEmpty()) {
      throw new SQLException("The job names no database. Call DBConfiguration.configureDB.");
    }
    Properties properties = new Properties();
    properties.putAll(options);
    Optional.ofNullable(conf.get(USERNAME_PROPERTY))
        .ifPresent(user -> properties.setProperty("user", user));
    password.ifPresent(value -> properties.setProperty("password", value));

    Class<?> named = conf.getClassByName(driverClass);
    String masked = UrlPasswords.masked(url);
    try {
      return driverFor(masked, named).connect(url, properties);
    } catch (SQLException | RuntimeException e) {
      throw withoutSecrets(e, masked, text -> UrlPasswords.scrub(text, url, password.orElse("")));
    }
  }

  /**
   * Prefers the named class, as {@link DriverManager} overlooks drivers from another class loader.
   * Drivers log a URL that they cannot parse, so they are asked about the masked one.
   */
  private static Driver driverFor(String maskedUrl, Class<?> named) throws SQLException {
    Driver driver = ReflectionUtils.newInstance(named.asSubclass(Driver.class), null);
    return driver.acceptsURL(maskedUrl) ? driver : DriverManager.getDriver(maskedUrl);
  }

  private static SQLException withoutSecrets(
      Exception failure, String maskedUrl, UnaryOperator<String> scrub) {
    String trace = Throwables.getStackTraceAsString(failure);
    return new SQLException(
        scrub.apply("Cannot connect to " + maskedUrl + ": " + failure.getMessage()),
        failure instanceof SQLException ? ((SQLException) failure).getSQLState() : null,
        scrub.apply(trace).equals(trace) ? failure : null);
  }
}
