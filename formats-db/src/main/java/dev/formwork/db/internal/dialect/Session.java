package dev.formwork.db.internal.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** One connection, and the database that it leads to. */
interface Session {
  Connection connection();

  Database database();

  String quote(String name);

  /** Those of {@code columns} that the database numbers by itself. */
  List<Column> identities(Table table, List<Column> columns) throws SQLException;

  default boolean has(Trait trait) {
    return trait.appliesTo(database());
  }
}
