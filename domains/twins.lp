% A target that cannot be named.
% Both balls are red, and both are near a box. That b1 is near two boxes does not help:
% a form can ask whether there is a neighbour of some kind, but not how many there are.

object(b1;b2;box1;box2;box3).

attr((b1;b2),type,ball). attr((b1;b2),color,red).
attr((box1;box2;box3),type,box).

rel(near,b1,(box1;box2)). rel(near,b2,box3).

target(b1).
