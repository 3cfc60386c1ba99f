<!-- The template through which xtask has Maven copy pinned jars into a folder. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>stormglass</groupId>
  <artifactId>tools</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <outputDirectory>jars</outputDirectory>
          <artifactItems><!-- items --></artifactItems>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
