<!-- The build fills in the version, and one inspection for each of the core's rules. -->
<idea-plugin>
  <id>stormglass</id>
  <name>Stormglass</name>
  <version><!-- version --></version>
  <vendor>The Stormglass authors</vendor>
  <description><![CDATA[
    Tells you, while you type, whether a TornadoVM kernel will compile and give the right answer.
    The checks run inside the IDE and need no TornadoVM SDK or GPU.
  ]]></description>
  <idea-version since-build="242"/>

  <depends>com.intellij.modules.platform</depends>
  <depends>com.intellij.modules.java</depends>

  <extensions defaultExtensionNs="com.intellij">
    <projectService serviceImplementation="stormglass.ide.StormglassService"/>
    <projectService serviceImplementation="stormglass.ide.Runner"/>
    <projectService serviceImplementation="stormglass.ide.KernelTests"/>
    <applicationConfigurable parentId="tools" id="stormglass" displayName="Stormglass"
                             instance="stormglass.ide.SettingsPage"/>
    <codeInsight.lineMarkerProvider language="JAVA" implementationClass="stormglass.ide.RunMarkers"/>
    <toolWindow id="Stormglass" anchor="bottom" icon="/stormglass/toolWindow.svg"
                factoryClass="stormglass.ide.StormglassToolWindow"/>
    <notificationGroup id="Stormglass" displayType="BALLOON"/>
    <!-- inspections -->
  </extensions>
</idea-plugin>
