package bench;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Lets one JVM check many class paths. Each line of input is ROOTS, a tab, and CLASSPATH. */
public final class Requests {
  /** Returns a line for each finding, which names what is wrong and not the class that needs it. */
  public interface Checker {
    Collection<String> check(List<File> roots, List<File> classPath) throws Exception;
  }

  /** Ends each answer with a line "end", and exits 1 if any check threw. */
  public static void serve(Checker checker) throws Exception {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    int exit = 0;
    for (String line; (line = in.readLine()) != null; System.out.println("end")) {
      String[] paths = line.split("\t");
      try {
        System.out.println(String.join("\n", checker.check(files(paths[0]), files(paths[1]))));
      } catch (Exception | LinkageError | OutOfMemoryError | StackOverflowError e) {
        System.out.println("crashed");
        System.err.println(e);
        exit = 1;
      }
    }
    System.exit(exit);
  }

  public static List<File> files(String path) {
    List<File> files = new ArrayList<>();
    for (String name : path.split(File.pathSeparator)) {
      files.add(new File(name));
    }
    return files;
  }
}
