<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-starmap">
    <comment>Star-map campaign</comment>
    <icon name="starmap-navigator"/>
    <glob pattern="*.starmap"/>
  </mime-type>
</mime-info>
