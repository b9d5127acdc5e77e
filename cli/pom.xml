<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.jobfit</groupId>
    <artifactId>jobfit</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>jobfit-cli</artifactId>
  <description>Arguments, wiring, progress and printing.</description>

  <dependencies>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-spark</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-tez</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-ingest</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-feature-extract</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-model-training</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-matching-batch</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-sizing-batch</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-publish</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <!-- Tests analyse its jar. -->
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-workloads</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- Tests hand its archive to jobs. -->
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-profiler</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
      <!-- Even in this scope, its newer versions of these would replace those that Spark and HBase ship with. -->
      <exclusions>
        <exclusion><groupId>com.google.guava</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>io.opentelemetry</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.jetbrains</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-store</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.jobfit</groupId>
      <artifactId>jobfit-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>jobfit-cli</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <configuration>
            <!-- The embedded HBase starts only once in a JVM. -->
            <reuseForks>false</reuseForks>
            <!-- A small night keeps little more than one core busy. -->
            <forkCount>2</forkCount>
            <systemPropertyVariables>
              <jobfit.fork>fork-${surefire.forkNumber}</jobfit.fork>
            </systemPropertyVariables>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <!-- For the launcher, and for the tests that start jobfit as it does. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <properties>
            <!-- The other classes run beside the shared night, which two of the threads may be waiting for. -->
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.classes.default = concurrent
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 3
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
