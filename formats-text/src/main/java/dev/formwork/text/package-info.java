/** Line, key-value, NLine, fixed-length and whole-file formats. */
@NullMarked
@SettingsIn({Escapes.class, RecordStart.class})
package dev.formwork.text;

import org.jspecify.annotations.NullMarked;
import dev.formwork.text.internal.Escapes;
import dev.formwork.text.internal.RecordStart;
import dev.formwork.core.internal.settings.SettingsIn;
