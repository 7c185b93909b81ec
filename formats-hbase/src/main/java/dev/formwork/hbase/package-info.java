/** Output to HBase tables. */
@NullMarked
@SettingsIn(HBaseSettings.class)
package dev.formwork.hbase;

import org.jspecify.annotations.NullMarked;
import dev.formwork.core.internal.settings.SettingsIn;
