import java.io.*;
import java.net.*;
import java.util.jar.*;

/** For each jar, prints its Main-Class and the first line that a class loader finds in a/B.class. */
public class ReadJars {
    public static void main(String[] jars) throws Exception {
        for (String path : jars) {
            try (JarFile jar = new JarFile(path);
                    URLClassLoader loader = new URLClassLoader(new URL[] {new File(path).toURI().toURL()}, null)) {
                String main = jar.getManifest() == null ? null : jar.getManifest().getMainAttributes().getValue("Main-Class");
                InputStream file = loader.getResourceAsStream("a/B.class");
                String line = file == null ? "" : new BufferedReader(new InputStreamReader(file, "UTF-8")).readLine();
                System.out.println((main == null ? "" : main) + "|" + line);
            } catch (IOException | IllegalArgumentException refused) {
                System.out.println("refused");
            }
        }
    }
}
