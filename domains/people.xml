<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented trial in the XML format of the TUNA corpus. Only the DOMAIN element is
     read. The value 1 belongs to two attributes, so forms write hasBeard:1. -->
<TRIAL ID="example">
  <DOMAIN>
    <ENTITY ID="p1" TYPE="target">
      <ATTRIBUTE NAME="age" VALUE="old"/>
      <ATTRIBUTE NAME="hasBeard" VALUE="1"/>
      <ATTRIBUTE NAME="hasGlasses" VALUE="0"/>
    </ENTITY>
    <ENTITY ID="p2" TYPE="distractor">
      <ATTRIBUTE NAME="age" VALUE="old"/>
      <ATTRIBUTE NAME="hasBeard" VALUE="0"/>
      <ATTRIBUTE NAME="hasGlasses" VALUE="0"/>
    </ENTITY>
    <ENTITY ID="p3" TYPE="distractor">
      <ATTRIBUTE NAME="age" VALUE="young"/>
      <ATTRIBUTE NAME="hasBeard" VALUE="1"/>
      <ATTRIBUTE NAME="hasGlasses" VALUE="1"/>
    </ENTITY>
  </DOMAIN>
</TRIAL>
