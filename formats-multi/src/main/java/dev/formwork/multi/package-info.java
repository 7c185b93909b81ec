/** Many inputs and many outputs in one job. */
@NullMarked
@SettingsIn(OutputCounters.class)
package dev.formwork.multi;

import org.jspecify.annotations.NullMarked;
import dev.formwork.multi.internal.count.OutputCounters;
import dev.formwork.core.internal.settings.SettingsIn;
