% refasp domain, format version 2
in_scene("s 1/a","s 1"). in_scene("s 1/b","s 1"). in_scene("s 1/c","s 1").
in_scene("s2/a",s2).
object("s2/a"). attr("s2/a",hue,tan).
object("s 1/a"). attr("s 1/a",n,"-1.5").
object("s 1/b").
object("s 1/c").
rel(on,"s 1/a","s 1/b").
rel(amid,"s 1/a","s 1/b","s 1/c").
target("s 1/a","s 1/b").
unlabelled("s2/a","s2/a"). unlabelled("s 1/a","s 1/a"). unlabelled("s 1/a","s 1/c"). unlabelled("s 1/b","s 1/b"). unlabelled("s 1/b","s 1/c"). unlabelled("s 1/c","s 1/a"). unlabelled("s 1/c","s 1/b"). unlabelled("s 1/c","s 1/c").
% For plain clingo, which cannot read a string.
numeral_value("-1.5",-15,1).
local_name("s 1/a",a). local_name("s 1/b",b). local_name("s 1/c",c).
local_name("s2/a",a).
