package io.jobfit.core.cost;

import io.jobfit.core.text.YamlValue;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads teams and aliases from YAML. */
public final class TeamsFile {
  private TeamsFile() {}

  public static Teams read(Path path) {
    YamlValue file = YamlValue.read(path);
    Map<String, YamlValue> fields = file.fields(List.of("teams", "aliases"));
    if (fields.isEmpty()) {
      throw file.error("the file has neither \"teams\" nor \"aliases\".");
    }
    List<Teams.Team> teams = new ArrayList<>();
    Map<String, String> owners = new HashMap<>();
    entries(fields.get("teams"))
        .forEach((name, members) -> teams.add(team(name, members, teams, owners)));
    List<Teams.Alias> aliases = new ArrayList<>();
    entries(fields.get("aliases"))
        .forEach(
            (job, alias) -> aliases.add(new Teams.Alias(composed(job), composed(alias.text()))));
    return new Teams(teams, aliases);
  }

  private static Map<String, YamlValue> entries(@Nullable YamlValue section) {
    return section == null ? Map.of() : section.entries();
  }

  /** A team's name is also that of its report's file. */
  private static Teams.Team team(
      String typed, YamlValue members, List<Teams.Team> earlier, Map<String, String> owners) {
    String name = composed(typed);
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} &._-]{0,59}")) {
      throw members.error(
          "a team's name takes up to 60 letters, digits, spaces, '&', '.', '_' or '-'.");
    }
    if (earlier.stream().anyMatch(team -> team.name().equalsIgnoreCase(name))) {
      throw members.error("there is already a team %s. Keep one.".formatted(name));
    }
    Map<String, YamlValue> lists = members.fields(List.of("jobs", "users", "queues"));
    Function<String, List<String>> named =
        kind ->
            Stream.ofNullable(lists.get(kind))
                .flatMap(list -> list.items().stream())
                .map(item -> claim(kind, item, name, owners))
                .toList();
    Teams.Team team =
        new Teams.Team(name, named.apply("jobs"), named.apply("users"), named.apply("queues"));
    if (team.jobs().isEmpty() && team.users().isEmpty() && team.queues().isEmpty()) {
      throw members.error(
          "the team %s has no members. Give it users, queues or jobs.".formatted(name));
    }
    return team;
  }

  private static String claim(
      String kind, YamlValue item, String team, Map<String, String> owners) {
    String member = composed(item.text());
    String owner = owners.computeIfAbsent(kind + " " + member, any -> team);
    if (!owner.equals(team)) {
      throw item.error("%s already belongs to %s. Keep it in one team.".formatted(member, owner));
    }
    return member;
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
