import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.filecache.DistributedCache;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Runs the actions of a generated application in local mode, as Oozie's launcher would. */
public class Actions {
  /** An escaped opening, or one of the two forms of expression that jarscan writes. */
  static final Pattern EXPRESSION = Pattern.compile("\\\\([$#]\\{)|\\$\\{(?:wf:conf\\('([^']*)'\\)|(\\w+))}");

  static final Configuration properties = new Configuration(false);

  public static void main(String[] args) throws Exception {
    File application = new File(args[0]).getAbsoluteFile();
    Properties file = new Properties();
    file.load(new InputStreamReader(new FileInputStream(new File(application, "job.properties")), "UTF-8"));
    // The working directory stands for the user's home, against which a cluster resolves relative paths.
    file.stringPropertyNames().forEach(key -> set(properties, key, file.getProperty(key).replace("/user/${user.name}", "${user.dir}")));
    properties.set("nameNode", "file://");

    Element workflow = DocumentBuilderFactory.newInstance().newDocumentBuilder()
        .parse(new File(application, "workflow.xml")).getDocumentElement();
    for (Element action : all(workflow, "map-reduce")) {
      JobClient.runJob(configure(action, application));
    }
    for (Element action : all(workflow, "java")) {
      runMain(action, application);
    }
    System.exit(0); // a job may have left a thread running
  }

  /** The launcher's folder has links to the action's configuration and to its files. */
  static void runMain(Element action, File application) throws Exception {
    File settings = new File(application, "action.xml");
    try (OutputStream out = new FileOutputStream(settings)) {
      configure(action, application).writeXml(out);
    }
    Files.createSymbolicLink(Paths.get(settings.getName()), settings.toPath());
    for (Element element : all(action, "file")) {
      File file = new File(application, text(element));
      if (!new File(file.getName()).exists()) {
        Files.createSymbolicLink(Paths.get(file.getName()), file.toPath());
      }
    }
    String[] args = all(action, "arg").stream().map(Actions::text).toArray(String[]::new);
    Class.forName(text(all(action, "main-class").get(0))).getMethod("main", String[].class).invoke(null, (Object) args);
  }

  static JobConf configure(Element action, File application) throws Exception {
    JobConf job = new JobConf();
    for (Element delete : all(action, "delete")) {
      Path path = new Path(evaluate(delete.getAttribute("path")));
      path.getFileSystem(job).delete(path, true);
    }
    for (Element property : all(action, "property")) {
      set(job, text(all(property, "name").get(0)), text(all(property, "value").get(0)));
    }
    for (Element file : all(action, "file")) {
      DistributedCache.addCacheFile(link(application, text(file)), job);
    }
    for (Element archive : all(action, "archive")) {
      DistributedCache.addCacheArchive(link(application, text(archive)), job);
    }
    return job;
  }

  /** Oozie looks for a relative name in the application's folder. */
  static URI link(File application, String name) {
    return application.toURI().resolve(name);
  }

  /** Oozie trims each value, and drops one that is empty. */
  static void set(Configuration conf, String key, String value) {
    if (!value.trim().isEmpty()) {
      conf.set(key, value.trim());
    }
  }

  static String text(Element element) {
    return evaluate(element.getTextContent());
  }

  static String evaluate(String text) {
    StringBuffer out = new StringBuffer();
    Matcher m = EXPRESSION.matcher(text);
    while (m.find()) {
      String value = m.group(1) != null ? m.group(1) : m.group(2) != null ? properties.get(m.group(2), "") : properties.get(m.group(3));
      if (value == null) {
        throw new IllegalArgumentException("undefined variable " + m.group(3));
      }
      m.appendReplacement(out, Matcher.quoteReplacement(value));
    }
    return m.appendTail(out).toString();
  }

  static List<Element> all(Element parent, String name) {
    List<Element> found = new ArrayList<>();
    NodeList nodes = parent.getElementsByTagName(name);
    for (int i = 0; i < nodes.getLength(); i++) {
      found.add((Element) nodes.item(i));
    }
    return found;
  }
}
