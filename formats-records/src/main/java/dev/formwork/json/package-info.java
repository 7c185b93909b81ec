/** JSON files, read value by value. */
@NullMarked
@SettingsIn(JsonFormat.class)
package dev.formwork.json;

import org.jspecify.annotations.NullMarked;
import dev.formwork.json.internal.JsonFormat;
import dev.formwork.core.internal.settings.SettingsIn;
