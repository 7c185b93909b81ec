/** Joins in the map, in the reduce, and against side data that every task gets. */
@NullMarked
@SettingsIn({JoinPlanner.class, ValueBuffer.class})
package dev.formwork.join;

import org.jspecify.annotations.NullMarked;
import dev.formwork.join.internal.ValueBuffer;
import dev.formwork.join.internal.mapside.JoinPlanner;
import dev.formwork.core.internal.settings.SettingsIn;
