package io.jobfit.tez;

import io.jobfit.core.BadInputException;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.text.Spelling;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.dag.engine.Conditions;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.Question;
import io.jobfit.tez.advice.TezRules;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSetting;
import io.jobfit.tez.run.TezSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads a what-if as other settings of one query. */
final class TezQuestions {
  private TezQuestions() {}

  /** Throws a {@link BadInputException} if the query cannot run so. */
  static Question of(WhatIf asked, TezRun baseline, Conditions conditions) {
    TezSettings before = baseline.submission();
    WhatIf.ConfFile file = asked.conf();
    TezSettings after = file == null ? before : before.with(modelledIn(file));
    List<String> warnings = new ArrayList<>();
    for (Map.Entry<String, String> one : asked.settings()) {
      String key = one.getKey();
      Optional<TezSetting> setting = TezSetting.withKey(key);
      if (setting.isPresent()) {
        setting.get().check(key, one.getValue());
        after = after.with(Overrides.NONE.with(key, one.getValue().strip()));
      } else {
        Optional<String> meant =
            Spelling.nearest(key, TezSettings.KEYS)
                .filter(
                    near ->
                        !TezSettings.KEYS.contains(key) && TezSetting.withKey(near).isPresent());
        if (meant.isPresent()) {
          throw new BadInputException(
              "unknown setting \"%s\". Did you mean %s?".formatted(key, meant.get()));
        }
        warnings.add(key + " is not modelled, and changes nothing in the answer.");
      }
    }
    if (after.get(TezSetting.BYTES_PER_REDUCER) != before.get(TezSetting.BYTES_PER_REDUCER)
        || after.get(TezSetting.MAX_REDUCERS) != before.get(TezSetting.MAX_REDUCERS)) {
      TezRules.whyKeepReducers(baseline).ifPresent(warnings::add);
    }
    if (after.reuses() != before.reuses()) {
      warnings.add(TezSetting.REUSE.key() + " takes effect only in a new session.");
    }
    if (after.get(TezSetting.MAP_JOIN_BYTES) != before.get(TezSetting.MAP_JOIN_BYTES)) {
      warnings.add("Another threshold for map joins may change the plan, which is taken to stay.");
    }
    boolean otherCluster =
        asked.nodes() != null || asked.target() != null || asked.otherNodes() != null;
    Optional<String> objection = TezRules.objection(after);
    if (objection.isPresent() && !objection.equals(TezRules.objection(before))) {
      throw new BadInputException(objection.get());
    }
    int largestMb =
        asked.target() == null && asked.otherNodes() == null
            ? Math.max(before.largestMb(), before.containerMb())
            : conditions.pool().containerMb();
    if (after.containerMb() > largestMb) {
      throw new BadInputException(
          "A container would take %d MB, but the cluster gives at most %d MB."
              .formatted(after.containerMb(), largestMb));
    }
    // Tez takes what it can get, so fewer of larger containers fit.
    return new Question(
        after,
        conditions.on(
            conditions.pool(), otherCluster || after.containerMb() > before.containerMb()),
        warnings);
  }

  /** From a file such as {@code hive-site.xml}. Hive has two, so what one lacks stays as it is. */
  private static Overrides modelledIn(WhatIf.ConfFile file) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    Map<String, String> values = new HashMap<>();
    try (InputStream in = file.files().open(file.path())) {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      Map<String, String> property = new HashMap<>();
      while (xml.hasNext()) {
        xml.next();
        if (xml.isStartElement() && xml.getLocalName().matches("name|value")) {
          property.put(xml.getLocalName(), xml.getElementText().strip());
        } else if (xml.isEndElement() && xml.getLocalName().equals("property")) {
          values.put(property.getOrDefault("name", ""), property.getOrDefault("value", ""));
          property.clear();
        }
      }
      values.keySet().removeIf(key -> TezSetting.withKey(key).isEmpty());
      values.forEach((key, value) -> TezSetting.withKey(key).orElseThrow().check(key, value));
    } catch (IOException e) {
      throw new BadInputException(file.path() + ": " + FileErrors.describe(e), e);
    } catch (XMLStreamException e) {
      throw new BadInputException(
          file.path() + ": not a configuration in Hadoop's XML, such as hive-site.xml.", e);
    } catch (BadInputException e) {
      throw new BadInputException(file.path() + ": " + e.getMessage(), e);
    }
    if (values.isEmpty()) {
      throw new BadInputException(
          file.path() + ": has none of the settings that are modelled for Tez.");
    }
    return new Overrides(values);
  }
}
