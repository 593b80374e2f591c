// In Linkage Checker's package, since a jar with no Maven coordinates has no public constructor.
package com.google.cloud.tools.opensource.classpath;

import bench.Requests;
import java.io.File;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Reports what the roots reach, as the command's -r does. It resolves no artifact, so it is offline. */
public final class LinkageCheckerDriver {
  public static void main(String[] args) throws Exception {
    Requests.serve(LinkageCheckerDriver::check);
  }

  private static Collection<String> check(List<File> roots, List<File> classPath) throws Exception {
    LinkageChecker checker = LinkageChecker.create(entries(classPath), entries(roots), Collections.emptyList(), null);
    ClassReferenceGraph graph = checker.getClassReferenceGraph();
    return checker.findLinkageProblems().stream()
        .filter(problem -> graph.isReachable(problem.getSourceClass().getBinaryName()))
        .map(problem -> name(problem.getSymbol()) + ": " + problem.formatSymbolProblem())
        .distinct()
        .collect(Collectors.toList());
  }

  private static List<ClassPathEntry> entries(List<File> jars) {
    return jars.stream().map(jar -> new ClassPathEntry(jar.toPath())).collect(Collectors.toList());
  }

  private static String name(Symbol symbol) {
    if (symbol instanceof MethodSymbol) {
      return symbol.getClassBinaryName() + "." + ((MethodSymbol) symbol).getName() + "()";
    }
    if (symbol instanceof FieldSymbol) {
      return symbol.getClassBinaryName() + "." + ((FieldSymbol) symbol).getName();
    }
    return symbol.getClassBinaryName();
  }
}
