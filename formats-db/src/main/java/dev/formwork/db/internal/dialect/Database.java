package dev.formwork.db.internal.dialect;

import com.google.common.primitives.ImmutableIntArray;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** The databases whose SQL Formwork knows, by the product names that their drivers report. */
public enum Database {
  POSTGRESQL("PostgreSQL"),
  /** MySQL as well. */
  MARIADB("MariaDB|MySQL"),
  H2("H2"),
  HSQLDB("HSQL Database Engine"),
  DERBY("Apache Derby"),
  SQLITE("SQLite"),
  DUCKDB("DuckDB"),
  ORACLE("Oracle", 1722, 12899),
  SQL_SERVER("Microsoft SQL Server", 220, 232, 241, 242, 245, 8114, 8115, 8169),
  /** The platform follows the name, as in {@code DB2/LINUXX8664}. */
  DB2("DB2.*"),
  UNKNOWN(".*");

  private final Pattern productName;
  private final ImmutableIntArray badValueCodes;

  Database(String productName, int... badValueCodes) {
    this.productName = Pattern.compile(productName);
    this.badValueCodes = ImmutableIntArray.copyOf(badValueCodes);
  }

  /** Whether this is the code of an overflow or a failed conversion that has no standard state. */
  boolean isBadValueCode(int errorCode) {
    return badValueCodes.contains(errorCode);
  }

  public static Database of(Connection connection) throws SQLException {
    String name = connection.getMetaData().getDatabaseProductName();
    for (Database database : values()) {
      if (database.productName.matcher(name).matches()) {
        return database;
      }
    }
    return UNKNOWN;
  }
}
