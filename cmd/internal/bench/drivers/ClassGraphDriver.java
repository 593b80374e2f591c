package bench;

import io.github.classgraph.ClassGraph;
import io.github.classgraph.ClassInfo;
import io.github.classgraph.ScanResult;

/** Prints the types named after the first argument, a class path, and all their subtypes. */
public final class ClassGraphDriver {
  public static void main(String[] args) {
    ClassGraph graph = new ClassGraph().overrideClasspath(args[0]).enableClassInfo().ignoreClassVisibility().disableModuleScanning();
    try (ScanResult scan = graph.scan()) {
      for (int i = 1; i < args.length; i++) {
        ClassInfo type = scan.getClassInfo(args[i]);
        System.out.println(type.getName());
        (type.isInterface() ? type.getClassesImplementing() : type.getSubclasses()).getNames().forEach(System.out::println);
      }
    }
  }
}
