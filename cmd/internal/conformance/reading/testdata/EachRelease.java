import java.util.stream.IntStream;
import javax.tools.ToolProvider;

/** Compiles itself for each release from 8 to 25, each into its own folder under args[0]. */
public class EachRelease {
    public static void main(String[] args) {
        IntStream.rangeClosed(8, 25).forEach(release -> {
            String[] options = {"--release", "" + release, "-d", args[0] + "/" + release, "testdata/EachRelease.java"};
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options) != 0) {
                System.exit(1);
            }
        });
    }
}
