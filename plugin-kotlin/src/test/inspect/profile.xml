<!-- Every inspection at its default, which for ours is on. -->
<component name="InspectionProjectProfileManager">
  <profile version="1.0">
    <option name="myName" value="Defaults"/>
  </profile>
</component>
