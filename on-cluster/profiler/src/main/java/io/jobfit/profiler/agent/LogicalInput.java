package io.jobfit.profiler.agent;

/**
 * Tells which of the job's inputs a split belongs to. An input is known by its place among the
 * job's input paths and not by its name, which often has the day's date in it.
 */
final class LogicalInput {
  private LogicalInput() {}

  static long idOf(Object split, Object conf) throws ReflectiveOperationException {
    String kind = split.getClass().getSimpleName();
    if (kind.equals("PigSplit")) {
      return id((Integer) Reflection.field(split, "inputIndex"), "");
    }
    if (kind.equals("TaggedInputSplit")) {
      String inputs =
          Reflection.setting(
              conf, "mapreduce.input.multipleinputs.dir.formats", "mapred.input.dir.formats");
      return id(
          place(pathOf(Reflection.field(split, "inputSplit")), inputs.replaceAll(";[^,]*", "")),
          ((Class<?>) Reflection.field(split, "mapperClass")).getName());
    }
    String inputs =
        Reflection.setting(conf, "mapreduce.input.fileinputformat.inputdir", "mapred.input.dir");
    return id(place(pathOf(split), inputs), "");
  }

  private static long id(int place, String mapper) {
    return 1L + place + 1000L * (mapper.hashCode() & Integer.MAX_VALUE);
  }

  private static String pathOf(Object split) throws ReflectiveOperationException {
    try {
      return Reflection.call(split, "getPath").toString();
    } catch (NoSuchMethodException combined) {
      return ((Object[]) Reflection.call(split, "getPaths"))[0].toString();
    }
  }

  /**
   * The place in a comma-separated list of the longest path or glob that holds the file, or 0.
   * Files of one folder that are listed one by one share the place of the first.
   */
  static int place(String file, String inputs) {
    String[] paths = inputs.split("(?<!\\\\),", -1);
    int best = 0;
    int longest = -1;
    for (int i = 0; i < paths.length; i++) {
      String literal = paths[i].replaceFirst("^\\w+:(//[^/]*)?", "").replaceFirst("[*?\\[{].*", "");
      boolean isGlob = !paths[i].endsWith(literal);
      if (!isGlob && file.endsWith(literal)) {
        return firstInFolderOf(paths, i);
      }
      if (file.contains(isGlob ? literal : literal + "/") && literal.length() > longest) {
        best = i;
        longest = literal.length();
      }
    }
    return best;
  }

  private static int firstInFolderOf(String[] paths, int place) {
    int first = 0;
    while (!folderOf(paths[first]).equals(folderOf(paths[place]))) {
      first++;
    }
    return first;
  }

  private static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }
}
