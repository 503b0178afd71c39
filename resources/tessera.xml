<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tessera-project">
    <comment>Tessera project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="tessera"/>
    <glob pattern="*.tessera"/>
  </mime-type>
</mime-info>
