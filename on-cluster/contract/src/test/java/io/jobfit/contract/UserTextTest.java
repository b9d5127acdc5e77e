package io.jobfit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "copy s3a://AKID:Hunter2@bucket/in",
        "copy s3n://AKID:a/Hunter2+x@bucket/in to hdfs://nn/out",
        "load jdbc:mysql://db/sales?user=etl&password=Hunter2",
        "load jdbc:sqlserver://db;user=etl;Password=Hunter2;",
        "load jdbc:oracle:thin:scott/Hunter2@db:1521",
        "sqlldr scott/Hunter2@orcl",
        "sqoop import --username etl --password Hunter2 --table t",
        "sqoop import --password 'my Hunter2' --table t",
        "export -Ddb.pw=Hunter2",
        "export -Dfs.s3a.secret.key=Hunter2",
        "export fs.azure.account.key.acct.blob.core.windows.net=Hunter2",
        "fetch https://Hunter2@git.example/repo",
        "fetch https://a.example/x?sv=1&sig=Hunter2",
        "fetch {\"api_key\": \"Hunter2\"}",
        "fetch Authorization: Bearer Hunter2",
        "curl -u ada:Hunter2",
        "mysql -uroot -pHunter2",
        "beeline -n ada -p Hunter2",
        "PASS=Hunter2 run",
        "create user x identified by Hunter2",
        "select * from t where name = 'Hunter2'",
        "report for name='Hunter2'"
      })
  void aSecretIsMaskedAndMaskingAgainChangesNothing(String text) throws Exception {
    String masked = UserText.mask(text);
    assertThat(masked).doesNotContain("Hunter2").contains("?");
    assertThat(UserText.mask(masked)).isEqualTo(masked);
    // Hadoop puts up to 50 characters of the name into the history's own, wherever that cuts it.
    String escaped = URLEncoder.encode(text, "UTF-8").replace("-", "%2D");
    for (int length = 1; length <= escaped.length(); length++) {
      String path =
          UserText.maskPath(
              "/done/job_1_0001-17-ada-"
                  + escaped.substring(0, length)
                  + "-18-2-1-SUCCEEDED-etl-17.jhist");
      assertThat(path)
          .doesNotContain("Hun")
          .startsWith("/done/job_1_0001-17-ada-")
          .endsWith("-18-2-1-SUCCEEDED-etl-17.jhist");
      assertThat(UserText.maskPath(path)).isEqualTo(path);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sessionize 2026-03-03",
        "pagerank pass=2",
        "password reset mails",
        "token count (daily)",
        "bypass=true tokenizer=simple",
        "copy hdfs://nn:8020/a@b",
        "copy abfs://box@acct.dfs.core.windows.net/x",
        "PigLatin:revenue.pig",
        "oozie:launcher:T=hive:W=load:A=step:ID=0000012-oozie-oozi-W",
        "RECORDS_OUT_1_db.table",
        "ada@EXAMPLE.COM"
      })
  void aPlainNameStaysAsItIs(String name) {
    assertThat(UserText.mask(name)).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "/done/job_1_0001-17-ada-sessionize+2026%2D03%2D02-18-2-1-SUCCEEDED-root.etl-17.jhist,"
        + " /done/job_1_0001-17-ada-sessionize+2026%2D03%2D02-18-2-1-SUCCEEDED-root.etl-17.jhist",
    "/done/job_1_0001_conf.xml, /done/job_1_0001_conf.xml",
    "/done/job_1_0001-17-ada-select+*+from+t+where+ssn%3D123-18-2-1-FAILED-etl.jhist_tmp,"
        + " /done/job_1_0001-17-ada-masked-18-2-1-FAILED-etl.jhist_tmp",
    "/done/jt_17_job_201_0001_ada_select+a+from+t+where+n%3D%27Bob.gz,"
        + " /done/jt_17_job_201_0001_masked.gz",
    "s3a://id:a/b@bucket/done/job_1_0001.jhist, s3a://?@bucket/done/job_1_0001.jhist",
    "/in/password=x/job_1_0001.jhist, /in/password=?/job_1_0001.jhist"
  })
  void aPathKeepsAllButTheSecret(String path, String masked) {
    assertThat(UserText.maskPath(path)).isEqualTo(masked);
  }
}
