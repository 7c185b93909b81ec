package dev.formwork.join;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Runs the mapper of one side of a {@link ReduceSideJoin}, and marks its output with the side. */
final class TaggingMapper<K, V> extends WrappedMapper<K, V, Object, Object> {
  static final String SIDE = ReduceSideJoin.PREFIX + "side";
  static final String MAPPER = ReduceSideJoin.PREFIX + "mapper";

  @Override
  @SuppressWarnings("unchecked") // As with any mapper, the job vouches for its input types.
  public void run(Mapper<K, V, Object, Object>.Context context)
      throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    if (context.getNumReduceTasks() == 0 || conf.get(ReduceSideJoin.TYPE) == null) {
      throw new IOException(
          "The join has no reducer. Call ReduceSideJoin.reduce, and run one reduce task or more.");
    }
    Mapper<K, V, Object, Object> own =
        (Mapper<K, V, Object, Object>)
            ReflectionUtils.newInstance(conf.getClass(MAPPER, Mapper.class), conf);
    own.run(new TaggingContext(context));
  }

  private final class TaggingContext extends WrappedMapper<K, V, Object, Object>.Context {
    private final JoinSide side;
    private final Class<?> keyClass;
    private final Class<?> valueClass;
    private final JoinKey taggedKey = new JoinKey();
    private final JoinValue taggedValue = new JoinValue();

    TaggingContext(MapContext<K, V, Object, Object> task) {
      super(task);
      Configuration conf = task.getConfiguration();
      side = conf.getEnum(SIDE, JoinSide.LEFT);
      keyClass = ReduceSideJoin.storedClass(conf, ReduceSideJoin.KEY_CLASS);
      valueClass = ReduceSideJoin.storedClass(conf, side.valueClassKey());
      taggedKey.second().set((byte) (side == JoinSide.RIGHT ? 0 : 1));
    }

    @Override
    public void write(Object key, Object value) throws IOException, InterruptedException {
      taggedKey.set(checked("key", key, keyClass), taggedKey.second());
      super.write(taggedKey, taggedValue.set(side, checked("value", value, valueClass)));
    }

    private Writable checked(String role, @Nullable Object object, Class<?> type)
        throws IOException {
      if (object == null || object.getClass() != type) {
        throw new IOException(
            String.format(
                "The join's %s mapper wrote %s as a %s, but ReduceSideJoin was given %s.",
                side.word(),
                object == null ? "null" : "a " + object.getClass().getName(),
                role,
                type.getName()));
      }
      return (Writable) object;
    }
  }
}
