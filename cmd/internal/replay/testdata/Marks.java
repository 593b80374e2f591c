package marks;

import java.util.HashMap;
import java.util.Map;

/** A library with settings and a cache in static fields. */
public class Marks {
  public static String prefix = "";
  private static String suffix = "";
  private static Marks instance;
  private static final Map<String, String> CACHE = new HashMap<>();
  private String middle = "";

  public static void setSuffix(String text) {
    suffix = text;
  }

  public static Marks instance() {
    if (instance == null) {
      instance = new Marks();
    }
    return instance;
  }

  public void setMiddle(String text) {
    middle = text;
  }

  public static String of(String word) {
    if (!CACHE.containsKey(word)) {
      CACHE.put(word, prefix + word + instance().middle + suffix);
    }
    return CACHE.get(word);
  }
}
