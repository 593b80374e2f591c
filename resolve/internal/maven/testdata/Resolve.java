import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** For each line of its input, prints the jars that Spark resolves. A line has packages, exclusions, Ivy's folder and its settings, with tabs between. */
public class Resolve {
    public static void main(String[] unused) throws Exception {
        PrintStream out = System.out;
        Method resolve = null;
        for (String name : List.of("org.apache.spark.util.DependencyUtils", "org.apache.spark.deploy.DependencyUtils")) {
            try {
                for (Method m : Class.forName(name).getMethods()) {
                    if (m.getName().equals("resolveMavenDependencies") && m.getParameterCount() >= 5) resolve = m;
                }
            } catch (ClassNotFoundException inAnotherRelease) {
                continue;
            }
        }
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            String[] fields = line.split("\t");
            List<Object> arguments = new ArrayList<>(Arrays.asList(fields[1], fields[0], null, fields[2], scala.Option.apply(fields[3])));
            if (resolve.getParameterCount() == 6) arguments.add(0, true);
            try {
                Object paths = resolve.invoke(null, arguments.toArray());
                String list = paths instanceof String ? (String) paths : ((scala.collection.Seq<?>) paths).mkString(",");
                List<String> names = new ArrayList<>();
                for (String path : list.split(",")) {
                    if (Files.isRegularFile(Path.of(path))) names.add(Path.of(path).getFileName().toString());
                }
                out.println("jars " + String.join(" ", names));
            } catch (InvocationTargetException e) {
                out.println("jars fail");
                System.err.println(e.getCause());
            }
        }
    }
}
