<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.jobfit</groupId>
    <artifactId>jobfit</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>jobfit-spark</artifactId>
  <description>Spark as an engine: its event logs, families, settings and limits.</description>

  <dependencies>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-dag</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The parser and the codecs, at the versions that Spark brings. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
      <version>1.5.5-4</version>
    </dependency>
    <dependency>
      <groupId>org.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <version>1.8.0</version>
    </dependency>
    <dependency>
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
      <version>1.1.10.5</version>
    </dependency>
    <dependency>
      <groupId>com.ning</groupId>
      <artifactId>compress-lzf</artifactId>
      <version>1.1.2</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.26.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- mvn -pl engines/spark -am -Preading-benchmark -DskipTests verify -->
      <id>reading-benchmark</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.5.0</version>
            <configuration>
              <classpathScope>test</classpathScope>
              <executable>${java.home}/bin/java</executable>
            </configuration>
            <executions>
              <execution>
                <id>speed</id>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-Xmx2g -XX:+UseSerialGC -Djobfit.root=${jobfit.root} -cp %classpath io.jobfit.spark.reader.ReadingBenchmark</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>tuning</id>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-cp %classpath io.jobfit.spark.advice.TuningBenchmark</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>million-tasks</id>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-Xmx512m -XX:+UseSerialGC -cp %classpath io.jobfit.spark.reader.LargeLogBenchmark</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
