<application>
  <component name="ProjectJdkTable">
    <jdk version="2">
      <name value="21"/>
      <type value="JavaSDK"/>
      <homePath value="JDK_HOME"/>
      <roots>
        <classPath>
          <root type="composite">
            <root url="jrt://JDK_HOME!/java.base" type="simple"/>
          </root>
        </classPath>
      </roots>
    </jdk>
  </component>
</application>
