/** Input from and output to JDBC databases. */
@NullMarked
@SettingsIn({TimeZones.class, ReadSettings.class, WriteSettings.class})
package dev.formwork.db;

import org.jspecify.annotations.NullMarked;
import dev.formwork.db.internal.jdbc.TimeZones;
import dev.formwork.db.internal.read.ReadSettings;
import dev.formwork.db.internal.write.WriteSettings;
import dev.formwork.core.internal.settings.SettingsIn;
