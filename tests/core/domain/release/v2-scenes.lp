% refasp domain, format version 2
in_scene("s1/a",s1). in_scene("s1/b",s1).
in_scene("s2/a",s2).
in_scene("s3/a",s3).
object("s1/a"). attr("s1/a",hue,tan).
object("s1/b").
object("s2/a"). attr("s2/a",hue,jet).
object("s3/a").
rel(on,"s1/a","s1/b").
scene_target(s1,true).
scene_target(s2,false).
% For plain clingo, which cannot read a string.
local_name("s1/a",a). local_name("s1/b",b).
local_name("s2/a",a).
local_name("s3/a",a).
