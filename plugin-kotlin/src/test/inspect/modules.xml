<!-- This folder becomes the .idea of the project that `verify-plugin` has a headless IDE inspect. -->
<project version="4">
  <component name="ProjectModuleManager">
    <modules>
      <module fileurl="file://$PROJECT_DIR$/.idea/example.iml" filepath="$PROJECT_DIR$/.idea/example.iml"/>
    </modules>
  </component>
</project>
