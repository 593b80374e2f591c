import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import java.util.TreeSet;

/**
 * Answers each line of its input with one line. Words are separated by tabs.
 *
 * <p>"run FOLDER..." runs app.Main, with a loader for each folder, and prints the outcome.
 * "link CLASS JAR..." links the class by asking for its public constructors, and prints the
 * classes of those jars that were loaded.
 */
public class Judge {
  static class OwnFirst extends URLClassLoader {
    final Set<String> defined = new TreeSet<>();

    OwnFirst(ClassLoader parent) {
      super(new URL[0], parent);
    }

    OwnFirst with(String path) throws Exception {
      addURL(new File(path).toURI().toURL());
      return this;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> known = findLoadedClass(name);
      if (known != null) {
        return known;
      }
      String file = name.replace('.', '/') + ".class";
      if (findResource(file) == null || getSystemResource(file) != null) {
        return getParent().loadClass(name);
      }
      Class<?> found = findClass(name);
      defined.add(name);
      return found;
    }
  }

  static String run(String[] words) throws Exception {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    for (int i = 1; i < words.length; i++) {
      loader = new OwnFirst(loader).with(words[i]);
    }
    loader.loadClass("app.Main").getMethod("main", String[].class).invoke(null, (Object) null);
    return "ok";
  }

  static String link(String[] words) throws Exception {
    try (OwnFirst loader = new OwnFirst(ClassLoader.getSystemClassLoader())) {
      for (int i = 2; i < words.length; i++) {
        loader.with(words[i]);
      }
      loader.loadClass(words[1]).getConstructors();
      return "loaded " + String.join(" ", loader.defined);
    }
  }

  static String describe(Throwable thrown) {
    String name = thrown.getClass().getSimpleName();
    return thrown instanceof NoClassDefFoundError ? name + " " + thrown.getMessage() : name;
  }

  public static void main(String[] args) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line; (line = input.readLine()) != null; ) {
      String[] words = line.split("\t");
      try {
        System.out.println(words[0].equals("run") ? run(words) : link(words));
      } catch (InvocationTargetException e) {
        System.out.println(describe(e.getCause()));
      } catch (LinkageError | SecurityException e) {
        System.out.println(describe(e));
      }
    }
  }
}
