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
  <depends optional="true" config-file="stormglass-json.xml">com.intellij.modules.json</depends>

  <extensions defaultExtensionNs="com.intellij">
    <projectService serviceImplementation="stormglass.ide.StormglassService"/>
    <projectService serviceImplementation="stormglass.ide.Runner"/>
    <projectService serviceImplementation="stormglass.ide.KernelTests"/>
    <projectService serviceImplementation="stormglass.ide.KernelTimings"/>
    <projectService serviceImplementation="stormglass.ide.ProgramRuns"/>
    <projectService serviceImplementation="stormglass.ide.Devices"/>
    <projectService serviceImplementation="stormglass.ide.Ports"/>
    <intentionAction>
      <language>JAVA</language>
      <className>stormglass.ide.PortIntention</className>
      <category>Stormglass</category>
      <skipBeforeAfter>true</skipBeforeAfter>
    </intentionAction>
    <applicationConfigurable parentId="tools" id="stormglass" displayName="Stormglass"
                             instance="stormglass.ide.SettingsPage"/>
    <codeInsight.lineMarkerProvider language="JAVA" implementationClass="stormglass.ide.GutterMarkers"/>
    <toolWindow id="Stormglass" anchor="bottom" icon="/stormglass/toolWindow.svg"
                factoryClass="stormglass.ide.StormglassToolWindow"/>
    <statusBarWidgetFactory id="StormglassTarget" implementation="stormglass.ide.TargetWidget"/>
    <defaultLiveTemplates file="/liveTemplates/TornadoVM.xml"/>
    <notificationGroup id="Stormglass" displayType="BALLOON"/>
    <!-- inspections -->
  </extensions>

  <actions>
    <group id="Stormglass.Editor" class="stormglass.ide.EditorMenu" text="Stormglass" popup="true"
           icon="/stormglass/toolWindow.svg">
      <action id="Stormglass.Test" class="stormglass.ide.TestAction" text="Test Kernel"
              description="Run the kernel in the simulator and on the device, and compare the results with Java's"/>
      <action id="Stormglass.Repair" class="stormglass.ide.RepairAction" text="Repair Kernel"
              description="Rewrite the kernel until the device agrees with Java"/>
      <action id="Stormglass.Benchmark" class="stormglass.ide.BenchmarkAction" text="Benchmark Kernel"
              description="Time the kernel in Java and on the device"/>
      <action id="Stormglass.Tune" class="stormglass.ide.TuneAction" text="Tune Kernel"
              description="Find the kernel's fastest work-group size"/>
      <action id="Stormglass.RunProgram" class="stormglass.ide.RunProgramAction" text="Run Program with Stormglass"
              description="Run this file's main method, and check each launch on its real data"/>
      <add-to-group group-id="EditorPopupMenu" anchor="last"/>
    </group>
    <group id="Stormglass.Tools" text="Stormglass" popup="true" icon="/stormglass/toolWindow.svg">
      <reference ref="Stormglass.Test"/>
      <reference ref="Stormglass.Repair"/>
      <reference ref="Stormglass.Benchmark"/>
      <reference ref="Stormglass.Tune"/>
      <reference ref="Stormglass.RunProgram"/>
      <separator/>
      <action id="Stormglass.ShowKernels" class="stormglass.ide.ShowKernelsAction" text="Show TornadoVM Kernels"
              description="Check the whole project, and list its kernels"/>
      <action id="Stormglass.ShowDevices" class="stormglass.ide.ShowDevicesAction" text="Show TornadoVM Devices"
              description="List the devices that TornadoVM can use"/>
      <action id="Stormglass.Probe" class="stormglass.ide.ProbeAction" text="Probe TornadoVM"
              description="Find out which of the known faults your TornadoVM has, and write a profile"/>
      <add-to-group group-id="ToolsMenu" anchor="last"/>
    </group>
  </actions>
</idea-plugin>
