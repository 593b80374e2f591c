package bench;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jarhc.analyzer.BinaryCompatibilityAnalyzer;
import org.jarhc.app.Options;
import org.jarhc.env.ClasspathJavaRuntime;
import org.jarhc.env.DefaultJavaRuntime;
import org.jarhc.java.ClassLoader;
import org.jarhc.java.ClassLoaderStrategy;
import org.jarhc.loader.LoaderBuilder;
import org.jarhc.model.Classpath;
import org.jarhc.report.ReportTable;
import org.slf4j.helpers.NOPLogger;

/**
 * Does what {@code --sections bc --ignore-missing-annotations --provided ...} does, but keeps the
 * loader's empty repository, so no jar is looked up on the network.
 *
 * <p>The arguments are the Java release and, if that is not the running one, its runtime jars.
 */
public final class JarHCDriver {
  public static void main(String[] args) throws Exception {
    int release = Integer.parseInt(args[0]);
    ClassLoader runtime = args.length == 1
        ? new DefaultJavaRuntime(NOPLogger.NOP_LOGGER)
        : new ClasspathJavaRuntime(load(Requests.files(args[1]), release, null, false));
    Requests.serve((roots, classPath) -> {
      List<File> provided = new ArrayList<>(classPath);
      provided.removeAll(roots);
      return issues(load(roots, release, load(provided, release, runtime, false), true));
    });
  }

  private static Classpath load(Collection<File> jars, int release, ClassLoader parent, boolean checked) {
    return LoaderBuilder.create()
        .forRelease(release)
        .scanForReferences(checked)
        .withParentClassLoader(parent)
        .withClassLoaderStrategy(ClassLoaderStrategy.ParentLast)
        .buildClasspathLoader()
        .load(jars);
  }

  private static Set<String> issues(Classpath classPath) {
    Options options = new Options();
    options.setIgnoreMissingAnnotations(true);
    ReportTable table = (ReportTable) new BinaryCompatibilityAnalyzer(options).analyze(classPath).getContent().get(0);
    Set<String> issues = new LinkedHashSet<>();
    for (String[] row : table.getRows()) {
      // A cell names each class that has issues, and lists them below it with bullets.
      for (String line : row[1].split("\n")) {
        if (line.startsWith("\u2022 ")) {
          issues.add(line.substring(2));
        }
      }
    }
    return issues;
  }
}
