% Example 1 of Pereira, de Novais, Mariotti and Paraboni (2012).
% The target is the small black chair; try --target e2, e3 or e4 for the others.

object(e1;e2;e3;e4).

attr(e1,type,chair). attr(e1,size,small). attr(e1,colour,black).
attr(e2,type,chair). attr(e2,size,large). attr(e2,colour,white).
attr(e3,type,desk).  attr(e3,size,small). attr(e3,colour,black).
attr(e4,type,chair). attr(e4,size,small). attr(e4,colour,red).

target(e1).
