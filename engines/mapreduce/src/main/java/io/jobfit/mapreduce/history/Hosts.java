package io.jobfit.mapreduce.history;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gives each node of a job one name, however its events spell it. */
final class Hosts {
  private final Map<String, String> bySpelling = new HashMap<>();

  /** The host in {@code /rack/host}, {@code host:port} or {@code tracker_host:local/ip:port}. */
  String name(String spelling) {
    return bySpelling.computeIfAbsent(spelling, Hosts::bare);
  }

  /** The full name of each host that was also seen by its first label alone. */
  Map<String, String> fullNames() {
    Map<String, String> full = new HashMap<>();
    Set<String> ambiguous = new HashSet<>();
    for (String name : new HashSet<>(bySpelling.values())) {
      int dot = name.indexOf('.');
      if (dot > 0 && full.put(name.substring(0, dot), name) != null) {
        ambiguous.add(name.substring(0, dot));
      }
    }
    full.keySet().removeAll(ambiguous);
    return full;
  }

  private static String bare(String spelling) {
    String name = spelling.strip().toLowerCase(Locale.ROOT);
    int tracker = name.indexOf("tracker_");
    if (tracker == 0 || (tracker > 0 && name.charAt(tracker - 1) == '/')) {
      name = name.substring(tracker + "tracker_".length());
    } else if (name.startsWith("/")) {
      name = name.substring(name.lastIndexOf('/') + 1);
    }
    if (name.startsWith("[") && name.contains("]")) {
      return name.substring(1, name.indexOf(']'));
    }
    if (name.matches("[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*")) {
      return name;
    }
    name = name.replaceFirst("(?s)\\.?(?:[:/].*)?\\z", "");
    return name.equals("unknown") ? "" : name;
  }
}
