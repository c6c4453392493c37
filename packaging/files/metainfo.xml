<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$app_id</id>
  <name>Quire</name>
  <summary>Ask your documents, and check every answer</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Quire is a desktop assistant for your documents. Drop files in and ask: a click on a citation opens the page
      with the supporting sentence highlighted. The model can run on your own computer, or on a server that you choose.
    </p>
  </description>
  <launchable type="desktop-id">$app_id.desktop</launchable>
  <provides>
    <binary>quire</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>
