/** CSV files, read and written. */
@NullMarked
@SettingsIn(CsvOptions.class)
package dev.formwork.csv;

import org.jspecify.annotations.NullMarked;
import dev.formwork.core.internal.settings.SettingsIn;
