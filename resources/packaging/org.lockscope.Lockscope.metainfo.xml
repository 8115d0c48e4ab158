<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lockscope.Lockscope</id>
  <name>Lockscope</name>
  <summary>See, explain and safely release the locks on Redis</summary>
  <summary xml:lang="ko">Redis의 락을 살펴보고, 원인을 찾고, 안전하게 해제합니다</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Lockscope shows the live locks on Redis and Valkey servers, with their owners, counts and leases. It explains why
      one is stuck, and releases it the way its library would.
    </p>
    <p>
      Its Lua workbench shows how numkeys splits the arguments of EVAL, and lints, dry-runs and debugs a script. Lessons
      teach distributed locks by breaking them on real servers.
    </p>
  </description>
  <launchable type="desktop-id">lockscope.desktop</launchable>
  <provides>
    <binary>lockscope</binary>
    <binary>lockscope-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
