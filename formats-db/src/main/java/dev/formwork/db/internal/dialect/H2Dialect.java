package dev.formwork.db.internal.dialect;

import dev.formwork.db.internal.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;

/** What differs in H2. */
final class H2Dialect extends Dialect {
  H2Dialect(Connection connection) throws SQLException {
    super(connection);
  }

  @Override
  public void advanceIdentity(Table table, Column identity) throws SQLException {
    String next =
        String.format(
            "SELECT reached + identity_increment FROM information_schema.columns,"
                + " (SELECT MAX(%s) AS reached FROM %s) WHERE table_schema = ? AND table_name = ?"
                + " AND column_name = ? AND identity_increment > 0 AND reached >= identity_base",
            identity.quotedName, table.sql());
    for (long value : Jdbc.numbers(connection, next, table.schema, table.name, identity.name)) {
      Jdbc.update(
          connection,
          String.format(
              "ALTER TABLE %s ALTER COLUMN %s RESTART WITH %s",
              table.sql(), identity.quotedName, value));
    }
  }
}
