% refasp domain, format version 1
object(a). attr(a,hue,"Tan"). attr(a,hue,jet). attr(a,n,"4.0").
object(b). attr(b,n,"-2").
object(c).
target(a).
unlabelled(c).
