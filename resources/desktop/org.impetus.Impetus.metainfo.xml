<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.impetus.Impetus</id>
  <name>Impetus</name>
  <summary>Mechanics and numerical integration, side by side</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Impetus is a tool for teaching mechanics. It runs one scene under several integrators, charts speed and energy
      beside the exact answer, and exports plots and hand-outs.
    </p>
    <p>
      It has lessons on drag, orbits, friction, impacts, ropes and tracks, and an editor for scenes of your own. A
      class's measurements can be laid over a scene, and the scene fitted to them.
    </p>
  </description>
  <launchable type="desktop-id">impetus.desktop</launchable>
  <provides>
    <binary>impetus</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
