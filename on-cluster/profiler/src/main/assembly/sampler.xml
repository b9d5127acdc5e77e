<!-- For a job's driver: all that it needs besides Hadoop. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>sampler</id>
  <formats><format>jar</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>io/jobfit/profiler/sampler/**</include>
        <include>META-INF/services/*</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
      <unpackOptions>
        <includes><include>io/jobfit/contract/*.class</include></includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
