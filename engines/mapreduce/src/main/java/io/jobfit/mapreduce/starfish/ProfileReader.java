package io.jobfit.mapreduce.starfish;

import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import io.jobfit.mapreduce.conf.Xml;
import io.jobfit.mapreduce.history.DamageException;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Flow;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads Starfish's job profile, in its nested form or in the flat one of PStorM's Figure 1. */
public final class ProfileReader {
  private static final Pattern ROOT = Pattern.compile("<job_profile[\\s>/]");
  private static final Pattern NOT_FINITE =
      Pattern.compile("(?i)[-+]?(nan|inf|infinity|\\u221e|\\ufffd|\\?)");
  private static final Set<String> KINDS =
      Set.of("counter", "statistic", "cost_factor", "timing", "spread");

  /** In the flat form these are the reducers', beside all that begins with REDUCE. */
  private static final Set<String> OF_REDUCERS = Set.of("NETWORK_COST", "SHUFFLE", "SORT");

  /** The fields of one side, by kind and then by key. */
  private static final class Draft {
    final Map<String, Map<String, Field>> kinds = new HashMap<>();
    int input;
    int tasks;
    int profiledTasks;

    Map<String, Field> of(String kind) {
      return kinds.getOrDefault(kind, Map.of());
    }

    TaskProfile build(String name, Flow count, int statedTasks) {
      Field counted = of("counter").get(count.name());
      int otherwise = counted == null ? statedTasks : (int) counted.value();
      return new TaskProfile(
          name,
          tasks > 0 ? tasks : otherwise,
          profiledTasks,
          known(of("statistic"), Statistic.values()),
          known(of("cost_factor"), CostFactor.values()),
          of("counter"),
          of("timing"),
          of("spread"));
    }
  }

  private final XMLStreamReader xml;
  private final List<String> inputs = new ArrayList<>();
  private final List<Draft> maps = new ArrayList<>();
  private final Draft flatMap = new Draft();
  private final Draft reduce = new Draft();

  private ProfileReader(XMLStreamReader xml) {
    this.xml = xml;
  }

  /** Whether a file that begins so, read as Latin-1, is a profile. */
  public static boolean recognizes(String head) {
    return head.stripLeading().startsWith("<")
        && ROOT.matcher(head).find()
        && !head.contains("<configuration");
  }

  /**
   * Reads a whole profile. Its family is empty.
   *
   * @param idOtherwise names the job if the file does not
   * @throws DamageException if the stream holds anything else
   */
  public static JobProfile read(InputStream stream, String cluster, String idOtherwise)
      throws IOException {
    return Xml.read(stream, "profile", xml -> new ProfileReader(xml).job(cluster, idOtherwise));
  }

  private JobProfile job(String cluster, String idOtherwise)
      throws XMLStreamException, DamageException {
    int event = xml.next();
    while (event != START_ELEMENT) {
      event = xml.next();
    }
    if (!xml.getLocalName().equals("job_profile")) {
      throw new DamageException("not a job profile: the root is not <job_profile>");
    }
    String id = attribute("id");
    int mappers = count("num_mappers");
    int reducers = count("num_reducers");
    elements();
    if (maps.isEmpty()) {
      maps.add(flatMap);
    }
    List<TaskProfile> sides =
        maps.stream()
            .filter(map -> !map.kinds.isEmpty())
            .sorted(Comparator.comparingInt(map -> map.input))
            .map(
                map ->
                    map.build(
                        map.input < inputs.size() ? inputs.get(map.input) : "",
                        Flow.MAP_TASKS,
                        maps.size() == 1 ? mappers : 0))
            .toList();
    if (sides.isEmpty() && reduce.kinds.isEmpty()) {
      throw new DamageException("the profile has no fields");
    }
    return new JobProfile(
        cluster,
        id.isEmpty() ? idOtherwise : id,
        "",
        sides,
        reduce.kinds.isEmpty() ? null : reduce.build("", Flow.REDUCE_TASKS, reducers));
  }

  private void elements() throws XMLStreamException, DamageException {
    Draft side = null;
    while (xml.hasNext()) {
      int event = xml.next();
      String element = event == START_ELEMENT || event == END_ELEMENT ? xml.getLocalName() : "";
      if (element.equals("map_profile") || element.equals("reduce_profile")) {
        side = event == START_ELEMENT ? begin(element.equals("map_profile")) : null;
      } else if (event == START_ELEMENT && element.equals("input")) {
        // A URL for S3 could hold its keys.
        inputs.add(xml.getElementText().strip().replaceFirst("://[^@]*@", "://"));
      } else if (event == START_ELEMENT && (KINDS.contains(element) || element.equals("extra"))) {
        String key = attribute("key");
        boolean reducers = key.startsWith("REDUCE") || OF_REDUCERS.contains(key);
        field(
            side != null ? side : reducers ? reduce : flatMap,
            element.equals("extra") ? attribute("kind") : element,
            key);
      }
    }
  }

  private Draft begin(boolean map) throws DamageException {
    Draft side = map ? new Draft() : reduce;
    side.input = attribute("input_index").isEmpty() ? maps.size() : count("input_index");
    side.tasks = count("num_tasks");
    side.profiledTasks = count("profiled_tasks");
    if (map) {
      maps.add(side);
    }
    return side;
  }

  /** A ratio of nothing to nothing, or a heap that shrank, is no value and no damage. */
  private void field(Draft side, String kind, String key) throws DamageException {
    String text = attribute("value");
    if (key.isEmpty()) {
      throw damaged("a field has no key");
    }
    if (NOT_FINITE.matcher(text).matches()) {
      return;
    }
    try {
      double value = Double.parseDouble(text);
      String origin = attribute("origin").toUpperCase(Locale.ROOT);
      if (value >= 0) {
        side.kinds
            .computeIfAbsent(kind, unused -> new HashMap<>())
            .put(
                key, new Field(value, origin.isEmpty() ? Origin.MEASURED : Origin.valueOf(origin)));
      }
    } catch (IllegalArgumentException e) {
      throw damaged("a field's value is not a number, or its origin is unknown");
    }
  }

  private int count(String name) throws DamageException {
    String text = attribute(name);
    try {
      return text.isEmpty() ? 0 : Math.max(0, Integer.parseInt(text));
    } catch (NumberFormatException e) {
      throw damaged(name + " is not a whole number");
    }
  }

  private String attribute(String name) {
    String value = xml.getAttributeValue(null, name);
    return value == null ? "" : value.strip();
  }

  private DamageException damaged(String what) {
    return new DamageException(
        "the profile is damaged: " + what + " (line " + xml.getLocation().getLineNumber() + ")");
  }

  private static <E extends Enum<E>> Map<E, Field> known(Map<String, Field> fields, E[] names) {
    Map<E, Field> known = new HashMap<>();
    for (E name : names) {
      Field field = fields.get(name.name());
      if (field != null) {
        known.put(name, field);
      }
    }
    return known;
  }
}
