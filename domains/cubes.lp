% Three objects, the smallest scene that needs two properties.
% Neither red nor cube picks out o1 alone, so the shortest forms have complexity 4.

object(o1). attr(o1,color,red).  attr(o1,shape,cube).
object(o2). attr(o2,color,red).
object(o3). attr(o3,color,blue). attr(o3,shape,cube).

target(o1).
