import java.io.File;
import java.lang.reflect.Field;
import java.net.URLEncoder;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Prints what Hadoop makes of the key k in each given file or, with no file, its deprecated keys. */
public class Ask {
    public static void main(String[] files) throws Exception {
        if (files.length == 0) {
            printDeprecations();
        }
        for (String file : files) {
            Configuration conf = new Configuration(false);
            conf.addResource(new Path(new File(file).toURI()));
            try {
                System.out.println("> " + URLEncoder.encode("gives \"" + conf.get("k") + "\"", "UTF-8"));
            } catch (RuntimeException refusal) {
                System.out.println("> is refused");
            }
        }
    }

    private static void printDeprecations() throws Exception {
        for (String owner : new String[] {"mapred.JobConf", "hdfs.HdfsConfiguration", "yarn.conf.YarnConfiguration"}) {
            Class.forName("org.apache.hadoop." + owner);
        }
        Object context = ((AtomicReference<?>) field(new Configuration(false), "deprecationContext")).get();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) field(context, "deprecatedKeyMap")).entrySet()) {
            System.out.println("> " + entry.getKey() + " " + ((String[]) field(entry.getValue(), "newKeys"))[0]);
        }
    }

    private static Object field(Object owner, String name) throws Exception {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
