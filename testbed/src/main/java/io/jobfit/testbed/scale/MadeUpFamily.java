package io.jobfit.testbed.scale;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A recurring job with made-up data and costs. Many are badly set, as on a real cluster.
 *
 * @param maps on a usual night
 * @param selectivity the maps' output beside their input
 * @param nanosPerByte what its map function costs
 */
record MadeUpFamily(
    String name,
    String user,
    int maps,
    int reduces,
    long splitBytes,
    int recordBytes,
    double selectivity,
    double nanosPerByte,
    int sortMb,
    int containerMb,
    int usedMb) {
  /**
   * Families have so many tasks on average: half have under 43% of that, and one in a hundred nine
   * times as many.
   */
  static MadeUpFamily number(int number, int tasks) {
    SplittableRandom random = new SplittableRandom(number);
    // Beyond some size a spread would make a single job's size a matter of luck.
    int all =
        tasks > 1000
            ? tasks
            : Math.max(2, (int) Math.round(tasks * Math.exp(1.3 * random.nextGaussian() - 0.845)));
    int reduces = random.nextInt(5) == 0 ? 0 : Math.max(1, all / (4 + random.nextInt(12)));
    return new MadeUpFamily(
        "load-" + letters(number),
        "team-" + letters(number % 40),
        all - reduces,
        reduces,
        (4L << random.nextInt(7)) << 20,
        40 + random.nextInt(400),
        Math.exp(random.nextDouble(-4, 0.7)),
        Math.exp(random.nextDouble(3, 6)),
        List.of(10, 100, 100, 256).get(random.nextInt(4)),
        1024 << random.nextInt(3),
        400 + random.nextInt(300));
  }

  int mapsOfOneRun(SplittableRandom random) {
    return Math.max(1, maps + (int) Math.round(Math.min(maps, 50) * 0.1 * random.nextGaussian()));
  }

  /** Digits in a job's name count as a date, and would not tell families apart. */
  private static String letters(int number) {
    StringBuilder letters = new StringBuilder();
    Integer.toString(number).chars().forEach(digit -> letters.append((char) (digit - '0' + 'k')));
    return letters.toString();
  }

  /** A recorded job's whole configuration, with this family's values. */
  String conf(String recorded) {
    Map<String, Object> values =
        Map.ofEntries(
            Map.entry("mapreduce.job.name", name),
            Map.entry("mapreduce.job.user.name", user),
            Map.entry(
                "mapreduce.job.map.class", "org.example." + name.replace('-', '.') + ".Mapper"),
            Map.entry(
                "mapreduce.job.reduce.class", "org.example." + name.replace('-', '.') + ".Reducer"),
            Map.entry("mapreduce.job.combine.class", ""),
            Map.entry("mapreduce.job.reduces", reduces),
            Map.entry("mapreduce.task.io.sort.mb", sortMb),
            Map.entry("mapreduce.input.fileinputformat.split.maxsize", splitBytes),
            Map.entry("mapreduce.map.memory.mb", containerMb),
            Map.entry("mapreduce.reduce.memory.mb", containerMb),
            Map.entry("mapreduce.map.java.opts", "-Xmx" + containerMb * 4 / 5 + "m"),
            Map.entry("mapreduce.reduce.java.opts", "-Xmx" + containerMb * 4 / 5 + "m"),
            Map.entry("mapreduce.job.reduce.slowstart.completedmaps", 1),
            Map.entry("yarn.nodemanager.resource.memory-mb", 32768),
            Map.entry("yarn.scheduler.maximum-allocation-mb", 32768),
            Map.entry("yarn.nodemanager.resource.cpu-vcores", 8),
            Map.entry("yarn.scheduler.maximum-allocation-vcores", 8));
    return Pattern.compile("<name>([^<]*)</name><value>[^<]*")
        .matcher(recorded)
        .replaceAll(
            property ->
                Matcher.quoteReplacement(
                    values.containsKey(property.group(1))
                        ? "<name>"
                            + property.group(1)
                            + "</name><value>"
                            + values.get(property.group(1))
                        : property.group()));
  }
}
