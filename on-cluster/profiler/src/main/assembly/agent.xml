<!-- For the boot class path, so without the sampler, which names Hadoop's classes. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>agent</id>
  <formats><format>jar</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>.</outputDirectory>
      <includes><include>io/jobfit/profiler/agent/**</include></includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/btrace</directory>
      <outputDirectory>btrace</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
      <unpackOptions>
        <includes><include>io/jobfit/contract/Probe.class</include></includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
