<!-- The template through which xtask has Maven list the licences of the plugin's jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>stormglass</groupId>
  <artifactId>licences</artifactId>
  <version>0</version>
  <dependencies><!-- items --></dependencies>
  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.4.0</version>
        <configuration>
          <outputDirectory>${project.basedir}</outputDirectory>
          <encoding>UTF-8</encoding>
          <includeTransitiveDependencies>false</includeTransitiveDependencies>
          <includedLicenses>
            <includedLicense>Apache-2.0</includedLicense>
          </includedLicenses>
          <failOnBlacklist>true</failOnBlacklist>
          <failOnMissing>true</failOnMissing>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
