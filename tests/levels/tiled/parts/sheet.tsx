<tileset name="sheet" tilewidth="8" tileheight="8">
 <image source="sheet.png" width="32" height="16"/>
 <tile id="7" type="Goal"/>
</tileset>
