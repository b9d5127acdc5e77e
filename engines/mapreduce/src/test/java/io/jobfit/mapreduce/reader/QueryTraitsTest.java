package io.jobfit.mapreduce.reader;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.HiveQuery;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTraitsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select a from t ORDER  BY a                                       | [ORDERED]
          select a from t where b = ' order by ' limit 5 -- order by        | []
          select rank() over (partition by a order by b) from t             | []
          select * from (select rank() over (order by b) from t) x          | []
          select * from (select a from t limit 5) x                         | [ORDERED_INSIDE]
          with w as (select a from t order by a) select * from w order by a | [ORDERED, ORDERED_INSIDE]
          from t insert overwrite table u select a                          | [WRITES_TABLE]
          create table u as select a from t                                 | [WRITES_TABLE]
          select count(distinct a) from t                                   | [ORDERED]
          select a, sum(b) from t group by a                                | []
          select sum(b) over (partition by a) from t                        | []
          select a from t sort by a                                         | [PER_REDUCER]
          """)
  void traitsComeFromWordsAndNotFromLiteralsOrWindows(String query, String traits) {
    assertThat(QueryTraits.of(new HiveQuery(query))).hasToString(traits);
  }
}
